gradekit_library(installation USES util)
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS
             GRADEKIT_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/harness/* ${PROJECT_SOURCE_DIR}/grading/*)
list(FILTER embedded INCLUDE REGEX "^harness/(include/|sdk/runtime/|model/(protocol|probe)|util/wire)|/assets/")
list(FILTER embedded EXCLUDE REGEX "^harness/.*/CMakeLists.txt$")
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}" -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(gradekit_installation PRIVATE embedded.cpp)
