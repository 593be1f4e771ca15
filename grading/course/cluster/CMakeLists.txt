gradekit_library(cluster USES installation)
