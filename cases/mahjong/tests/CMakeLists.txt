gradekit_test(mahjong_tests SOURCES test_oracle.cpp test_generators.cpp test_table.cpp
              LIBRARIES mahjong_model)
add_dependencies(mahjong_tests mahjong)
