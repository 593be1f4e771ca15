gradekit_test(export_tests SOURCES test_gradebook.cpp LIBRARIES gradekit_grading ${LIB_cctz})
