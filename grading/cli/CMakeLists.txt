gradekit_library(cli USES doctor marks export term tournament similarity starter record
                 validate handout)
# The sources are joined in two parts, since a handout's runner takes only the student's.
get_target_property(sources gradekit_cli SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP staff)
set_source_files_properties(assignment_at_hand.cpp check_command.cpp command.cpp last_run.cpp
                            PROPERTIES UNITY_GROUP student)
set_target_properties(gradekit_cli PROPERTIES UNITY_BUILD_MODE GROUP)

add_executable(gradekit gradekit_main.cpp)
target_link_libraries(gradekit PRIVATE gradekit_cli)

# What a handout carries. The C++ library is named first, or its templates would be taken from
# whichever of our objects has them too, and bring other commands along.
add_executable(runner runner_main.cpp)
target_link_libraries(runner PRIVATE stdc++ gradekit_cli)
target_link_options(runner PRIVATE -static -s LINKER:--gc-sections,--wrap=iconv_open)
set_target_properties(runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADEKIT_LIB_DIR}
                                        GRADEKIT_STATIC ON)
add_dependencies(gradekit runner marking_server)

add_executable(write_manual manual_main.cpp)
target_link_libraries(write_manual PRIVATE gradekit_cli)
set_target_properties(write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(TARGET write_manual POST_BUILD COMMAND write_manual ${PROJECT_BINARY_DIR}/share)

add_executable(prebuild prebuild_main.cpp)
target_link_libraries(prebuild PRIVATE gradekit_assignment)
set_target_properties(prebuild PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
