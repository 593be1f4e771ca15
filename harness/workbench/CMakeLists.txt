gradekit_library(workbench USES compile locate)
