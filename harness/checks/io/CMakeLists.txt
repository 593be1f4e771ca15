gradekit_library(io USES workbench LINKS ${LIB_re2})
