# What gradekit and every judge share: utilities, confinement and running a program.
gradekit_sources(core_sources util model sandbox)
list(REMOVE_ITEM core_sources util/named_files.cpp)
add_library(gradekit_core STATIC ${core_sources})
gradekit_precompile(gradekit_core)
gradekit_embed_icu(gradekit_core)
gradekit_embed_fmt(util/fmt_library.cpp)
target_include_directories(gradekit_core PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(gradekit_core PUBLIC ${LIB_seccomp} ${LIB_utf8proc} ${LIB_nettle}
                                           Threads::Threads)
set_target_properties(gradekit_core PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${GRADEKIT_LIB_DIR})

# The rest of a judge, but for an assignment's checks.
gradekit_sources(judge_sources sdk/judge)
add_library(gradekit_judge STATIC ${judge_sources})
target_link_libraries(gradekit_judge PUBLIC gradekit_core GTest::gtest rapidcheck)
set_target_properties(gradekit_judge PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${GRADEKIT_LIB_DIR})

gradekit_lint_only(gradekit_runtime sdk/runtime/server.cpp sdk/runtime/throw_site.cpp)
target_include_directories(gradekit_runtime PRIVATE ${PROJECT_SOURCE_DIR})

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/harness/* ${PROJECT_SOURCE_DIR}/grading/*)
list(FILTER embedded INCLUDE REGEX "^harness/(include/|sdk/runtime/|model/protocol|util/wire)|/assets/")
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}" -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)

# gradekit's own part: building submissions and judges, and starting them.
gradekit_sources(harness_sources .)
list(FILTER harness_sources EXCLUDE REGEX "^(\\./)?(util|model|sandbox|sdk)/")
add_library(gradekit_harness STATIC ${harness_sources} util/named_files.cpp embedded.cpp)
target_link_libraries(gradekit_harness PUBLIC gradekit_core ${LIB_re2})
gradekit_precompile(gradekit_harness)
add_dependencies(gradekit_harness gradekit_judge)
set_property(SOURCE checks/calls/judge_builder.cpp PROPERTY COMPILE_DEFINITIONS
             GRADEKIT_COMPILER="${CMAKE_CXX_COMPILER}")
set_property(SOURCE installation/installation.cpp PROPERTY COMPILE_DEFINITIONS
             GRADEKIT_VERSION="${PROJECT_VERSION}")

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
