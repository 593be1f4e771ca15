gradekit_library(policy USES result roster calendar)
