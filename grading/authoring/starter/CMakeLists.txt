gradekit_library(starter USES pipeline)
