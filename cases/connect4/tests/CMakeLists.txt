gradekit_test(connect4_tests SOURCES test_oracle.cpp test_model.cpp LIBRARIES connect4_model)
add_dependencies(connect4_tests connect4 connect4-oracle)

gradekit_test(connect4_grading_tests SOURCES test_grading.cpp)
add_dependencies(connect4_grading_tests gradekit)
