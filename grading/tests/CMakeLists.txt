add_executable(without_landlock EXCLUDE_FROM_ALL without_landlock.cpp)
target_link_libraries(without_landlock PRIVATE ${LIB_seccomp})
set_target_properties(without_landlock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_library(oldest_landlock MODULE EXCLUDE_FROM_ALL oldest_landlock.cpp)
set_target_properties(oldest_landlock PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(labelled_class OBJECT EXCLUDE_FROM_ALL labelled_class.cpp)
target_link_libraries(labelled_class PUBLIC gradekit_pipeline gradekit_testing)
add_dependencies(labelled_class gradekit prebuild without_landlock)

gradekit_test(check_tests HEAVY SOURCES test_check.cpp LIBRARIES labelled_class)
gradekit_test(confinement_tests HEAVY SOURCES test_confinement.cpp LIBRARIES labelled_class)

gradekit_test(building_tests SOURCES test_building.cpp test_choice_of_files.cpp
              test_other_versions.cpp)
add_dependencies(building_tests gradekit)

gradekit_test(compiler_choice_tests SOURCES test_compiler_choice.cpp)
add_dependencies(compiler_choice_tests gradekit)

gradekit_test(plain_build_tests HEAVY SOURCES test_plain_build.cpp rewrites.cpp LIBRARIES gradekit_source)
add_dependencies(plain_build_tests gradekit)

gradekit_test(release_tests SOURCES test_release.cpp)
add_dependencies(release_tests gradekit)

gradekit_test(students_way_tests SOURCES test_students_way.cpp LIBRARIES gradekit_validate)
add_dependencies(students_way_tests gradekit)

gradekit_test(reproduce_tests SOURCES test_reproduce.cpp LIBRARIES labelled_class)

gradekit_test(fairness_tests HEAVY SOURCES test_machine.cpp test_independence.cpp test_hangs.cpp
              test_environment.cpp test_plain_behaviour.cpp LIBRARIES gradekit_sandbox)
add_dependencies(fairness_tests gradekit without_landlock oldest_landlock)

gradekit_test(secrets_tests HEAVY SOURCES test_secrets.cpp test_macros.cpp)
add_dependencies(secrets_tests gradekit)

gradekit_test(systems_labs_tests SOURCES test_systems_labs.cpp)
add_dependencies(systems_labs_tests gradekit)
