gradekit_library(by_hand USES workbench)
