gradekit_test(term_tests SOURCES test_late_days.cpp test_term.cpp LIBRARIES gradekit_term)
add_dependencies(term_tests gradekit)
