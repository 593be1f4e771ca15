# The .cpp files in and below the given folders, less tests and assets.
function(gradekit_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  list(FILTER sources EXCLUDE REGEX "(^|/)(tests|assets)/")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Precompiles the library headers that nearly every file of ours includes.
function(gradekit_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory>
                            <optional> <set> <string> <vector> <fmt/core.h>)
endfunction()

# Test programs are not in the default build. CTest builds them, as its first step.
if(BUILD_TESTING)
  cmake_host_system_information(RESULT processors QUERY NUMBER_OF_LOGICAL_CORES)
  add_custom_target(tests)
  add_test(NAME build_tests COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target all tests
                                    --parallel ${processors})
  set_tests_properties(build_tests PROPERTIES FIXTURES_SETUP built TIMEOUT 3600)
endif()

# A GoogleTest program, in build/tests, and one CTest test of the same name.
function(gradekit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(NOT BUILD_TESTING)
    return()
  endif()
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  add_dependencies(tests ${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} gradekit_testing)
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1500 FIXTURES_REQUIRED built)
endfunction()

# Code that gradekit compiles when it runs. Listing it here shows it to clang-tidy and to editors.
function(gradekit_lint_only name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/harness/include)
endfunction()

# A bundled assignment, called from its folder in cases/ with the judge's sources.
function(gradekit_assignment name)
  gradekit_lint_only(${name}_checks ${ARGN})
  set(stub ${PROJECT_SOURCE_DIR}/student_stub/${name})
  target_include_directories(${name}_checks PRIVATE . ${stub} ${stub}/course)
  # It always runs, and returns at once if nothing has changed.
  add_custom_target(
    ${name}_judge ALL
    COMMAND ${CMAKE_COMMAND} -E env GRADEKIT_CACHE_DIR=${GRADEKIT_BUILD_CACHE} $<TARGET_FILE:prebuild>
            ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Building the judge of ${name}")
  add_dependencies(${name}_judge prebuild)
endfunction()
