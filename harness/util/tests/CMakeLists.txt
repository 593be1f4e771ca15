gradekit_test(util_tests SOURCES test_util.cpp LIBRARIES gradekit_util)
