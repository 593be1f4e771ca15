gradekit_library(tournament USES classroom)
