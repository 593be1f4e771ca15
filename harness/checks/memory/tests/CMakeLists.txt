gradekit_test(memory_tests SOURCES test_memory.cpp test_unset_values.cpp)
add_dependencies(memory_tests gradekit)
