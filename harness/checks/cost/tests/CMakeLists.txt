gradekit_test(cost_tests SOURCES test_growth.cpp test_cost_checks.cpp LIBRARIES gradekit_cost)
add_dependencies(cost_tests gradekit runner)
