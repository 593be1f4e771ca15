add_library(gradekit_testing STATIC EXCLUDE_FROM_ALL support/lab.cpp support/main.cpp
                                                     support/shell.cpp)
target_link_libraries(gradekit_testing PUBLIC gradekit_util GTest::gtest rapidcheck)
target_compile_options(gradekit_testing PRIVATE -O0)
target_precompile_headers(gradekit_testing REUSE_FROM gradekit_test_headers)

gradekit_lint_only(harness_test_programs data/stack/checks.cpp data/stack/reference/Stack.cpp
                   data/stack/reference/main.cpp)
target_include_directories(harness_test_programs PRIVATE data/stack/stub)
