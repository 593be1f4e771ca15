# ICU's names of months and days are copied into a table as gradekit is built. Its whole data is
# 30 MB, and would clash with the trimmed copy in harness/util.
find_package(ICU REQUIRED COMPONENTS i18n uc)
add_executable(list_date_names list_date_names_main.cpp)
target_link_libraries(list_date_names PRIVATE ICU::i18n ICU::uc)
set_target_properties(list_date_names PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
add_custom_command(OUTPUT date_names.cpp COMMAND list_date_names date_names.cpp
                   DEPENDS list_date_names)

gradekit_library(calendar USES util LINKS ${LIB_re2} LINKS_SHARED ${LIB_cctz})
target_sources(gradekit_calendar PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/date_names.cpp)
