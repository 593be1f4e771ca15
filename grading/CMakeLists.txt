gradekit_sources(grading_sources .)
list(FILTER grading_sources EXCLUDE REGEX "main\\.cpp$")
add_library(gradekit_grading STATIC ${grading_sources})
gradekit_precompile(gradekit_grading)
target_link_libraries(gradekit_grading PUBLIC gradekit_harness)
target_link_libraries(gradekit_grading PRIVATE ${LIB_archive} ${LIB_zstd} ${LIB_lzma} ${LIB_bz2}
                                               ${LIB_z} ${LIB_nettle} ${LIB_yaml-cpp})

add_executable(gradekit cli/main.cpp)
# Debian has cctz only as a shared library, which a static runner must not be given.
target_link_libraries(gradekit PRIVATE gradekit_grading ${LIB_cctz})

# What a handout carries. The C++ library is named first, or its templates would be taken from
# whichever of our objects has them too, and bring other commands along.
add_executable(runner cli/runner_main.cpp)
target_link_libraries(runner PRIVATE stdc++ gradekit_grading)
target_link_options(runner PRIVATE -static -s LINKER:--gc-sections,--wrap=iconv_open)
set_target_properties(runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADEKIT_LIB_DIR})
add_dependencies(gradekit runner)

add_executable(write_manual cli/manual/manual_main.cpp)
target_link_libraries(write_manual PRIVATE gradekit_grading ${LIB_cctz})
set_target_properties(write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(TARGET write_manual POST_BUILD COMMAND write_manual ${PROJECT_BINARY_DIR}/share)

add_executable(prebuild cli/prebuild_main.cpp)
target_link_libraries(prebuild PRIVATE gradekit_grading)
set_target_properties(prebuild PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)

# Each part keeps its tests, and the list of them, in its own tests/ folder.
if(BUILD_TESTING)
  file(GLOB_RECURSE test_lists CONFIGURE_DEPENDS */CMakeLists.txt)
  list(FILTER test_lists INCLUDE REGEX "/tests/CMakeLists.txt$")
  foreach(list IN LISTS test_lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endif()
