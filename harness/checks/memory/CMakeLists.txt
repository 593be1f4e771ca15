gradekit_library(memory USES workbench)
