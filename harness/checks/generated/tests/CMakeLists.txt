gradekit_test(generated_tests SOURCES test_description.cpp test_generated_checks.cpp LIBRARIES
              gradekit_generated)
add_dependencies(generated_tests gradekit runner)
