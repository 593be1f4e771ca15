gradekit_library(export USES marks calendar LINKS ${LIB_re2})
