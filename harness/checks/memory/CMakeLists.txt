gradekit_library(memory USES workbench LINKS ${LIB_re2})
