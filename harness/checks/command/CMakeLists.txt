gradekit_library(command USES io)
