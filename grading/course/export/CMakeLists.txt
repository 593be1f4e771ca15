gradekit_library(export USES classroom calendar LINKS ${LIB_re2})
