gradekit_library(validate USES pipeline)
