gradekit_library(marking USES marks)

# The library's own compiler flags decide the layout of its classes. With them, newer versions of its
# header call OpenSSL themselves.
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib libcrypto)
add_executable(marking_server server_main.cpp)
target_link_libraries(marking_server PRIVATE gradekit_marking PkgConfig::HTTPLIB)
set_target_properties(marking_server PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADEKIT_LIB_DIR}
                                                BUILD_RPATH "$ORIGIN")

# The page's view library comes along with its licence, as the server needs no network.
find_file(MITHRIL mithril.js PATHS /usr/lib/nodejs/mithril /usr/share/nodejs/mithril REQUIRED)
configure_file(${MITHRIL} ${GRADEKIT_LIB_DIR}/mithril/mithril.js COPYONLY)
if(EXISTS /usr/share/doc/node-mithril/copyright)
  configure_file(/usr/share/doc/node-mithril/copyright ${GRADEKIT_LIB_DIR}/mithril/ COPYONLY)
endif()
