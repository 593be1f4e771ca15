gradekit_test(source_tests SOURCES test_source.cpp LIBRARIES gradekit_source)
