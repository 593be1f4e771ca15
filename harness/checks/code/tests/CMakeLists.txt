gradekit_test(code_tests SOURCES test_linters.cpp test_rules.cpp LIBRARIES gradekit_code)
add_dependencies(code_tests gradekit)
