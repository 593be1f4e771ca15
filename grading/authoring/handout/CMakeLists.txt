gradekit_library(handout USES pipeline report)
