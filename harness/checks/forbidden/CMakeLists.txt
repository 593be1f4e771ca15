gradekit_library(forbidden USES unit)
