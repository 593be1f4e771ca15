gradekit_test(memory_tests SOURCES test_suspects.cpp test_memory.cpp LIBRARIES gradekit_memory)
add_dependencies(memory_tests gradekit)
