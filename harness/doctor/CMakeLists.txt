gradekit_library(doctor USES workbench)
