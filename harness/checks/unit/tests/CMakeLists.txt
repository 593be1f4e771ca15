gradekit_test(unit_tests SOURCES test_unit.cpp LIBRARIES gradekit_unit)
