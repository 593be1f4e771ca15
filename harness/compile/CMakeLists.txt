gradekit_library(compile USES installation source sandbox LINKS ${LIB_re2})
