gradekit_library(io USES workbench LINKS ${LIB_re2})
gradekit_lint_only(checker_main assets/checker_main.cpp)
gradekit_lint_only(reproducer_comparison assets/compare_main.cpp)
gradekit_lint_only(reproducer_terminal assets/terminal.cpp)
