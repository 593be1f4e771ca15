gradekit_library(cost USES generated)
