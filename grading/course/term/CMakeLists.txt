gradekit_library(term USES marks export)
