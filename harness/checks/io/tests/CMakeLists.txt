gradekit_test(io_tests SOURCES test_io.cpp test_bytes.cpp test_conversations.cpp LIBRARIES gradekit_io)
add_dependencies(io_tests gradekit runner)
