gradekit_library(marking USES marks)

# The library's own compiler flags decide the layout of its classes.
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
add_executable(marking_server server_main.cpp)
target_link_libraries(marking_server PRIVATE gradekit_marking PkgConfig::HTTPLIB)
set_target_properties(marking_server PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADEKIT_LIB_DIR}
                                                BUILD_RPATH "$ORIGIN")
