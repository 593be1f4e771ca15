gradekit_library(toolchain USES installation source sandbox)
