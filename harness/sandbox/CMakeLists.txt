gradekit_library(sandbox IN_JUDGES USES model LINKS ${LIB_seccomp})
