gradekit_library(result USES model)
