gradekit_library(pipeline USES result intake known_mistakes explain)
