gradekit_library(compile USES toolchain LINKS ${LIB_re2})
