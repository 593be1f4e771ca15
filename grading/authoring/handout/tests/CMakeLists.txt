gradekit_test(handout_tests HEAVY SOURCES test_handout.cpp test_inspection.cpp LIBRARIES gradekit_handout)
add_dependencies(handout_tests gradekit)
