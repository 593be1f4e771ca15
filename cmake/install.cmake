# An installation is laid out like the build folder, and works wherever it is moved. The bundled
# assignments hold solutions, so they are a component of their own.

install(TARGETS gradekit DESTINATION bin COMPONENT tool)
install(DIRECTORY ${GRADEKIT_LIB_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS COMPONENT tool
        PATTERN prebuilt EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man ${PROJECT_BINARY_DIR}/share/bash-completion
                  ${PROJECT_BINARY_DIR}/share/zsh DESTINATION share COMPONENT tool)
install(DIRECTORY harness/include/gradekit DESTINATION include COMPONENT tool)
install(DIRECTORY docs DESTINATION share/doc/gradekit COMPONENT tool)
install(FILES README.md CHANGELOG.md grading/authoring/handout/assets/NOTICE
        DESTINATION share/doc/gradekit COMPONENT tool OPTIONAL)

# Debian has no static cctz, and few machines have the shared one, so it comes along.
file(REAL_PATH ${LIB_cctz} cctz_file)
if(cctz_file MATCHES "(libcctz\\.so\\.[0-9]+)")
  install(FILES ${cctz_file} DESTINATION lib/gradekit RENAME ${CMAKE_MATCH_1} COMPONENT tool)
  set_target_properties(gradekit PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/gradekit")
endif()

# So does cpp-httplib, which only the marking server loads.
file(REAL_PATH ${pkgcfg_lib_HTTPLIB_cpp-httplib} httplib_file)
if(httplib_file MATCHES "(libcpp-httplib\\.so\\.[0-9]+\\.[0-9]+)")
  install(FILES ${httplib_file} DESTINATION lib/gradekit RENAME ${CMAKE_MATCH_1} COMPONENT tool)
endif()

install(DIRECTORY cases reference DESTINATION share/gradekit COMPONENT assignments OPTIONAL
        REGEX "/(cases|reference)/[^/]+/(tests|build|CMakeLists.txt)$" EXCLUDE)
install(DIRECTORY student_stub DESTINATION share/gradekit COMPONENT assignments OPTIONAL
        REGEX "/student_stub/[^/]+/build$" EXCLUDE)
install(DIRECTORY ${GRADEKIT_LIB_DIR}/prebuilt DESTINATION lib/gradekit USE_SOURCE_PERMISSIONS
        COMPONENT assignments OPTIONAL)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The gradekit maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_COMPONENTS_ALL tool assignments)

# Both tarballs unpack into the same folder.
set(CPACK_PACKAGE_FILE_NAME gradekit-${PROJECT_VERSION})
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_options.cmake)
set(suffix ${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_ARCHIVE_TOOL_FILE_NAME gradekit-${suffix})
set(CPACK_ARCHIVE_ASSIGNMENTS_FILE_NAME gradekit-assignments-${suffix})

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_TOOL_PACKAGE_NAME gradekit)
set(CPACK_DEBIAN_TOOL_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_TOOL_PACKAGE_DEPENDS "g++ (>= 4:11) | clang (>= 1:14), binutils, tzdata")
set(CPACK_DEBIAN_TOOL_PACKAGE_RECOMMENDS
    "libgtest-dev, libgmock-dev, librapidcheck-dev, libfmt-dev, libseccomp-dev, libutf8proc-dev, nettle-dev, git, valgrind")
set(CPACK_DEBIAN_TOOL_DESCRIPTION "Builds, confines and grades students' submissions.")
set(CPACK_DEBIAN_ASSIGNMENTS_PACKAGE_DEPENDS "gradekit (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_ASSIGNMENTS_DESCRIPTION
    "The bundled assignments, with their solutions and hidden checks.")
include(CPack)
