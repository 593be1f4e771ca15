gradekit_test(connect4_tests SOURCES test_oracle.cpp test_model.cpp LIBRARIES connect4_model)
add_dependencies(connect4_tests connect4 connect4-oracle)
