gradekit_library(locate USES toolchain)
