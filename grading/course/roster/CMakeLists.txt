gradekit_library(roster USES util)
