gradekit_test(unit_tests HEAVY SOURCES test_unit.cpp test_suites.cpp test_leaks.cpp LIBRARIES gradekit_unit)
add_dependencies(unit_tests gradekit)
