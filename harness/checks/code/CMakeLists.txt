gradekit_library(code USES workbench LINKS ${LIB_re2})
