gradekit_library(generated USES io LINKS rapidcheck)
