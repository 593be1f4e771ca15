cmake_minimum_required(VERSION 3.16)
project(connect4 CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

# Every .cpp file in this folder is part of the program, so you can add your own.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(connect4 ${sources})
target_include_directories(connect4 PRIVATE .)
target_compile_options(connect4 PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall -Wextra>)
