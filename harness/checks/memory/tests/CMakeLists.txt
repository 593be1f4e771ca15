gradekit_test(memory_tests SOURCES test_memory.cpp)
add_dependencies(memory_tests gradekit)
