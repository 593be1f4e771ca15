gradekit_library(unit USES workbench)

# Each adapter follows its framework's implementation.
gradekit_lint_only(catch2_adapter assets/catch2_adapter.cpp)
target_compile_definitions(catch2_adapter PRIVATE CATCH_CONFIG_RUNNER)
gradekit_lint_only(doctest_adapter assets/doctest_adapter.cpp)
target_compile_definitions(doctest_adapter PRIVATE DOCTEST_CONFIG_IMPLEMENT)
