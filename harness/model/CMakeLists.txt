gradekit_library(model IN_JUDGES USES util)
