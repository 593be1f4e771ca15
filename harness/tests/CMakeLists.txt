add_library(gradekit_testing STATIC EXCLUDE_FROM_ALL support/main.cpp support/shell.cpp)
target_link_libraries(gradekit_testing PUBLIC gradekit_core GTest::gtest rapidcheck)

gradekit_test(util_tests SOURCES test_util.cpp)
gradekit_test(generate_tests SOURCES ../sdk/tests/test_generate.cpp)
gradekit_test(io_tests SOURCES test_io.cpp LIBRARIES gradekit_harness)
gradekit_test(harness_tests SOURCES test_harness.cpp ../sdk/judge/replies.cpp LIBRARIES gradekit_harness)

gradekit_lint_only(harness_test_programs fuzz_replies.cpp ../doctor/assets/probe.cpp data/stack/checks.cpp
                   data/stack/reference/Stack.cpp data/stack/reference/main.cpp)
target_include_directories(harness_test_programs PRIVATE ${PROJECT_SOURCE_DIR} data/stack/stub)
