gradekit_library(tournament USES pipeline report roster cluster)
