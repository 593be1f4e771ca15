gradekit_test(io_tests SOURCES test_io.cpp LIBRARIES gradekit_io)
