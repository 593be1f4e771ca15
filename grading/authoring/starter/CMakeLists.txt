gradekit_library(starter USES installation)
