gradekit_test(source_tests SOURCES test_source.cpp test_mutants.cpp LIBRARIES gradekit_source)
