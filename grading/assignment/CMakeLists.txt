gradekit_library(assignment USES checks)
