# glibc's iconv loads modules of the host even in a static program, so text is decoded by ICU.
find_library(LIB_icuuc libicuuc.a REQUIRED)
find_library(LIB_icudata libicudata.a REQUIRED)
find_program(ICUPKG icupkg REQUIRED)

# Puts ICU's converter inside a static library of ours, so that a judge links on a machine with
# another version of ICU, or with none.
function(gradekit_embed_icu target)
  set(script ${PROJECT_SOURCE_DIR}/cmake/trim_icu.sh)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/icu.o)
  add_custom_command(
    OUTPUT ${object}
    COMMAND bash ${script} ${LIB_icuuc} ${LIB_icudata} ${ICUPKG} ${object}
    DEPENDS ${script} ${LIB_icuuc} ${LIB_icudata}
    VERBATIM)
  target_sources(${target} PRIVATE ${object})
endfunction()
