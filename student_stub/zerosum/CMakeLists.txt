cmake_minimum_required(VERSION 3.16)
project(zerosum CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(zerosum ${sources})
target_include_directories(zerosum PRIVATE .)

# Each file in try/ is a program of its own, with your classes: try/mine.cpp is the target try_mine.
list(FILTER sources EXCLUDE REGEX "/Game\\.cpp$")
file(GLOB trials CONFIGURE_DEPENDS try/*.cpp)
foreach(trial IN LISTS trials)
  get_filename_component(name ${trial} NAME_WE)
  add_executable(try_${name} EXCLUDE_FROM_ALL ${trial} ${sources})
  target_include_directories(try_${name} PRIVATE .)
endforeach()
