add_library(gradekit_testing STATIC support/main.cpp support/shell.cpp)
target_link_libraries(gradekit_testing PUBLIC gradekit_core GTest::gtest rapidcheck)

gradekit_test(util_tests SOURCES test_util.cpp)
gradekit_test(io_tests SOURCES test_io.cpp LIBRARIES gradekit_harness)
