set(stub ${PROJECT_SOURCE_DIR}/student_stub/zerosum)
set(reference ${PROJECT_SOURCE_DIR}/reference/zerosum)

# The reference solution. Its headers come first, as the stub has some of the same names.
add_library(zerosum_reference STATIC ${reference}/Player.cpp ${reference}/MaxPlayer.cpp
                                     ${reference}/MinPlayer.cpp)
target_include_directories(zerosum_reference PUBLIC ${reference} ${stub})
add_executable(zerosum ${reference}/Game.cpp)
target_link_libraries(zerosum PRIVATE zerosum_reference)

# The parts of the judge that call no student, so that tests can link them.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp oracle/*.cpp)
add_library(zerosum_model STATIC EXCLUDE_FROM_ALL ${model_sources})
gradekit_join(zerosum_model)
target_include_directories(zerosum_model PUBLIC .)
target_link_libraries(zerosum_model PUBLIC gradekit_model zerosum_reference)

file(GLOB check_sources CONFIGURE_DEPENDS checks/*.cpp)
gradekit_assignment(zerosum ${check_sources})

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
