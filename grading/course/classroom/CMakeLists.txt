gradekit_library(classroom USES pipeline report policy repositories cluster)
