gradekit_library(results USES util LINKS ${LIB_re2})
