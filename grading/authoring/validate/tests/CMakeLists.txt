gradekit_test(validate_tests SOURCES test_validate.cpp test_samples.cpp test_mutation.cpp
              test_causes.cpp LIBRARIES gradekit_validate)
add_dependencies(validate_tests gradekit runner)
