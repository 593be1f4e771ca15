gradekit_library(forbidden USES workbench)
