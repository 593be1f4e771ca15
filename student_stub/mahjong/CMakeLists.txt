cmake_minimum_required(VERSION 3.16)
project(mahjong CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp course/*.cpp)
add_executable(mahjong ${sources})
target_include_directories(mahjong PRIVATE .)
