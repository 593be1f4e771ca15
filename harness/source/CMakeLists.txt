gradekit_library(source USES util)
