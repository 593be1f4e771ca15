find_package(Threads REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Used as headers alone.
foreach(header fmt/core.h toml++/toml.h CLI/CLI.hpp nlohmann/json.hpp)
  string(MAKE_C_IDENTIFIER ${header} name)
  find_path(INCLUDE_${name} ${header} REQUIRED)
  include_directories(SYSTEM ${INCLUDE_${name}})
endforeach()

# Sets LIB_<name>. Static libraries come first, since a handout's programs must need none.
function(gradekit_find_libraries)
  foreach(name IN LISTS ARGN)
    find_library(LIB_${name} NAMES lib${name}.a ${name} REQUIRED)
  endforeach()
endfunction()
gradekit_find_libraries(seccomp utf8proc nettle archive zstd lzma bz2 z yaml-cpp)

# Newer versions of RE2 need some dozens of Abseil's libraries.
find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED QUIET re2)
list(FILTER RE2_STATIC_LIBRARIES EXCLUDE REGEX "^(pthread|rt|m|dl)$")
list(REMOVE_DUPLICATES RE2_STATIC_LIBRARIES)
list(APPEND CMAKE_LIBRARY_PATH ${RE2_STATIC_LIBRARY_DIRS} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
gradekit_find_libraries(${RE2_STATIC_LIBRARIES})
foreach(name IN LISTS RE2_STATIC_LIBRARIES)
  list(APPEND re2_libraries ${LIB_${name}})
endforeach()
set(LIB_re2 ${re2_libraries})

find_library(LIB_cctz cctz REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/icu.cmake)

# Has the compiler keep every function that this source uses. The source says why.
function(gradekit_embed_fmt source)
  set(options -O1 -fno-inline)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    list(APPEND options -Xclang -mno-constructor-aliases)
  endif()
  set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
                                                                              "${options}")
endfunction()
