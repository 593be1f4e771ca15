gradekit_library(compile USES installation source sandbox)
