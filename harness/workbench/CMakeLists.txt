gradekit_library(workbench USES compile locate results)
gradekit_lint_only(command_runtime assets/command_runtime.cpp assets/command_preload.cpp)
