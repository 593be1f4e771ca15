cmake_minimum_required(VERSION 3.16)
project(zerosum CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(zerosum ${sources})
target_include_directories(zerosum PRIVATE .)
