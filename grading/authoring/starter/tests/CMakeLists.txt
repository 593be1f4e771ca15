gradekit_test(starter_tests HEAVY SOURCES test_starter.cpp test_survey.cpp test_adoption.cpp
              test_agreement.cpp
              LIBRARIES gradekit_starter)
add_dependencies(starter_tests gradekit runner)
target_compile_definitions(starter_tests PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}")
