gradekit_library(unit USES workbench)
