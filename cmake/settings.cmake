set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(GRADEKIT_WERROR "Treat compiler warnings as errors" ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(GRADEKIT_WERROR)
  add_compile_options(-Werror)
endif()
# g++ 12 raises these for correct uses of std::string, by the luck of inlining.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-array-bounds -Wno-restrict -Wno-stringop-overread -Wno-stringop-overflow)
endif()

# From version 19 on, clang reports what std::stable_sort itself calls in an older libstdc++.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  add_compile_options(-Wno-error=deprecated-declarations)
endif()

# From fmt 12 on, <fmt/core.h> has fmt::format only if this is defined.
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)

# gradekit mostly waits for compilers, so by default it is itself compiled the quick way.
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O1)
endif()

option(GRADEKIT_JOIN_SOURCES "Compile the files of each library and test program as one, for a quicker first build" ON)

# A handout's runner then takes only the functions that it calls, and no library that the rest need.
add_compile_options(-ffunction-sections -fdata-sections)

add_link_options(LINKER:--build-id)
find_program(LLD ld.lld)
if(LLD)
  # lld takes a std::string member that a library needs from the first archive that has a copy. That
  # could be any file of ours, with all that it needs in turn, unless the standard library is first.
  add_link_options(-fuse-ld=lld -lstdc++)
endif()

# The build folder is laid out like an installation, so gradekit finds its files one way.
set(GRADEKIT_LIB_DIR ${PROJECT_BINARY_DIR}/lib/gradekit)
set(GRADEKIT_SHARE_DIR ${PROJECT_BINARY_DIR}/share/gradekit)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${GRADEKIT_SHARE_DIR})
foreach(folder cases reference student_stub)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${GRADEKIT_SHARE_DIR}/${folder} SYMBOLIC)
endforeach()

# Where the build and the tests keep what gradekit compiles, away from the user's own cache.
set(GRADEKIT_BUILD_CACHE ${PROJECT_BINARY_DIR}/test-cache)
if(DEFINED ENV{GRADEKIT_CACHE_DIR})
  set(GRADEKIT_BUILD_CACHE $ENV{GRADEKIT_CACHE_DIR})
endif()
