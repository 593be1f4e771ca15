gradekit_library(record USES pipeline)
