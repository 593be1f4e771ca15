cmake_minimum_required(VERSION 3.16)
project(connect4 CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

# Every .cpp file in this folder is part of the program, so you can add your own.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(connect4 ${sources})
target_include_directories(connect4 PRIVATE .)
target_compile_options(connect4 PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall -Wextra>)

# Each file in try/ is a program of its own, with your classes: try/mine.cpp is the target try_mine.
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
file(GLOB trials CONFIGURE_DEPENDS try/*.cpp)
foreach(trial IN LISTS trials)
  get_filename_component(name ${trial} NAME_WE)
  add_executable(try_${name} EXCLUDE_FROM_ALL ${trial} ${sources})
  target_include_directories(try_${name} PRIVATE .)
endforeach()
