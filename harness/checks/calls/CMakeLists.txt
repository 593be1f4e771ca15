gradekit_library(calls USES workbench HEADERS_OF judge)
set_property(SOURCE judge_builder.cpp PROPERTY COMPILE_DEFINITIONS
             GRADEKIT_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(gradekit_calls gradekit_judge)
