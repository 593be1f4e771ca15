gradekit_library(report USES installation result source)
