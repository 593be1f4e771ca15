gradekit_library(workbench USES compile locate results)
gradekit_lint_only(command_runtime assets/command_runtime.cpp assets/command_preload.cpp
                   assets/program_preload.cpp)
target_include_directories(command_runtime PRIVATE ${PROJECT_SOURCE_DIR})
