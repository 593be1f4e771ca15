gradekit_test(command_tests SOURCES test_commands.cpp test_fixtures.cpp)
add_dependencies(command_tests gradekit runner)
