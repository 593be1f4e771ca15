gradekit_library(starter USES pipeline LINKS ${LIB_re2})
