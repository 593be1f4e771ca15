gradekit_library(workbench USES compile)
