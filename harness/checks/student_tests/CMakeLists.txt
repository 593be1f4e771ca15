gradekit_library(student_tests USES unit)
