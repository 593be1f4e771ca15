gradekit_test(code_tests SOURCES test_linters.cpp test_rules.cpp)
add_dependencies(code_tests gradekit)
