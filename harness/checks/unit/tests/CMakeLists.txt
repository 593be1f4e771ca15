gradekit_test(unit_tests SOURCES test_unit.cpp test_suites.cpp LIBRARIES gradekit_unit)
add_dependencies(unit_tests gradekit)
