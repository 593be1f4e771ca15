gradekit_test(unit_tests HEAVY SOURCES test_unit.cpp test_suites.cpp LIBRARIES gradekit_unit)
add_dependencies(unit_tests gradekit)
