gradekit_library(explain USES workbench)
gradekit_lint_only(tracer ../compile/assets/tracer.cpp)
