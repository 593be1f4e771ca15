# Shipped as source, and compiled by each student's compiler.
gradekit_layer(runtime model)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
gradekit_lint_only(gradekit_runtime ${sources})
target_include_directories(gradekit_runtime PRIVATE ${PROJECT_SOURCE_DIR})
# Otherwise the linter would read next to nothing of it.
set_source_files_properties(sanitizer_setup.cpp PROPERTIES COMPILE_DEFINITIONS GRADEKIT_LIBRARIES_INSIDE)
