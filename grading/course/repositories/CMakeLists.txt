gradekit_library(repositories USES policy)
