gradekit_library(similarity USES classroom)
