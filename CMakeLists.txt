cmake_minimum_required(VERSION 3.22)
project(gradekit VERSION 1.6.0 DESCRIPTION "An autograder for C and C++ courses" LANGUAGES CXX)

include(CTest)
include(cmake/settings.cmake)
include(cmake/libraries.cmake)
include(cmake/targets.cmake)

add_subdirectory(harness)
add_subdirectory(grading)

# Each part keeps its tests, and the list of them, in its own tests/ folder.
if(BUILD_TESTING)
  file(GLOB_RECURSE test_lists CONFIGURE_DEPENDS harness/*/CMakeLists.txt grading/*/CMakeLists.txt)
  list(FILTER test_lists INCLUDE REGEX "/tests/CMakeLists.txt$")
  foreach(list IN LISTS test_lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endif()

file(GLOB assignment_lists CONFIGURE_DEPENDS cases/*/CMakeLists.txt)
foreach(list IN LISTS assignment_lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

include(cmake/install.cmake)
