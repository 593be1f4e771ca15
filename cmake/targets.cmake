# Says which parts a folder's files may include: those named, and all that these may. Each must have
# been declared before, so no two can include each other. scripts/layers.sh holds the files to it.
function(gradekit_layer name)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
             OUTPUT_VARIABLE folders)
  foreach(used IN LISTS ARGN)
    get_property(below GLOBAL PROPERTY GRADEKIT_FOLDERS_OF_${used})
    if(NOT below)
      message(FATAL_ERROR "${name} cannot use ${used}, which is not a layer below it")
    endif()
    list(APPEND folders ${below})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set_property(GLOBAL PROPERTY GRADEKIT_FOLDERS_OF_${name} ${folders})
  list(JOIN folders " " line)
  file(APPEND ${PROJECT_BINARY_DIR}/layers.txt "${line}\n")
endfunction()
file(WRITE ${PROJECT_BINARY_DIR}/layers.txt "")

# Compiles a target's sources as one file.
function(gradekit_join target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRADEKIT_JOIN_SOURCES}
                                             UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# The library gradekit_<name>, of this folder's sources but for any *_main.cpp.
#   USES         parts of gradekit that it includes and links
#   HEADERS_OF   parts that it includes but does not link
#   LINKS        other libraries
#   LINKS_SHARED libraries that have no static form, which a handout's runner must do without
#   IN_JUDGES    every judge links it, so it is installed
#   APART        some program takes only a few of its files, so they are never compiled as one
function(gradekit_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "IN_JUDGES;APART" "" "USES;HEADERS_OF;LINKS;LINKS_SHARED")
  gradekit_layer(${name} ${arg_USES} ${arg_HEADERS_OF})
  set(target gradekit_${name})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "_main\\.cpp$")
  add_library(${target} STATIC ${sources})
  list(TRANSFORM arg_USES PREPEND gradekit_)
  target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LINKS})
  foreach(library IN LISTS arg_LINKS_SHARED)
    target_link_libraries(${target}
                          PUBLIC $<$<NOT:$<BOOL:$<TARGET_PROPERTY:GRADEKIT_STATIC>>>:${library}>)
  endforeach()
  if(arg_IN_JUDGES)
    set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${GRADEKIT_LIB_DIR})
  endif()
  if(NOT arg_APART)
    gradekit_join(${target})
  endif()
  target_precompile_headers(${target} REUSE_FROM gradekit_common_headers)
endfunction()

# Precompiles headers for the targets that reuse them.
function(gradekit_precompiled_headers name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_precompile_headers(${name} PRIVATE <algorithm> <filesystem> <functional> <map> <memory>
                            <mutex> <optional> <set> <string> <vector> <fmt/core.h> ${ARGN})
endfunction()
gradekit_precompiled_headers(gradekit_common_headers)

if(BUILD_TESTING)
  include(GoogleTest)
  add_custom_target(tests)
  gradekit_precompiled_headers(gradekit_test_headers <gtest/gtest.h> <nlohmann/json.hpp>)
  target_link_libraries(gradekit_test_headers PRIVATE GTest::gtest)
  target_compile_options(gradekit_test_headers PRIVATE -O0)

  # Test programs are not in the default build. CTest builds them before it asks for their tests.
  cmake_host_system_information(RESULT processors QUERY NUMBER_OF_LOGICAL_CORES)
  file(CONFIGURE OUTPUT build_tests.cmake CONTENT [[
execute_process(COMMAND "@CMAKE_COMMAND@" --build "@PROJECT_BINARY_DIR@" --target all tests
                --parallel @processors@ OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "The tests do not build:\n${log}")
endif()
]] @ONLY)
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${PROJECT_BINARY_DIR}/build_tests.cmake)
endif()

# A GoogleTest program, in build/tests. CTest lists each of its tests as <name>.<Suite>.<Test>.
#   HEAVY  it compiles minutes' worth of submissions, so a plain `./run test` leaves it to CI
function(gradekit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HEAVY" "" "SOURCES;LIBRARIES")
  if(NOT BUILD_TESTING)
    return()
  endif()
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  add_dependencies(tests ${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} gradekit_testing)
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} REUSE_FROM gradekit_test_headers)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gradekit_join(${name})
  set(label quick)
  if(arg_HEAVY)
    set(label heavy)
  endif()
  gtest_discover_tests(${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
                       PROPERTIES TIMEOUT 1500 LABELS ${label})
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
