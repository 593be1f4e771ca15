gradekit_library(export USES classroom)
