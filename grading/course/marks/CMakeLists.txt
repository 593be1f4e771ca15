gradekit_library(marks USES classroom)
