gradekit_library(export USES classroom LINKS ${LIB_re2})
