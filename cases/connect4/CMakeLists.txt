set(stub ${PROJECT_SOURCE_DIR}/student_stub/connect4)
set(reference ${PROJECT_SOURCE_DIR}/reference/connect4)

# The reference solution. Its headers come first, as the stub has some of the same names.
add_library(connect4_reference STATIC ${reference}/Board.cpp ${reference}/Input.cpp
                                      ${reference}/Player.cpp ${reference}/Prospects.cpp)
target_include_directories(connect4_reference PUBLIC ${reference} ${stub})
add_executable(connect4 ${reference}/main.cpp)
target_link_libraries(connect4 PRIVATE connect4_reference)

# The parts of the judge that call no student, so that tests can link them.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp oracle/*.cpp)
add_library(connect4_model STATIC EXCLUDE_FROM_ALL ${model_sources} tournament/referee.cpp)
gradekit_join(connect4_model)
target_include_directories(connect4_model PUBLIC .)
target_link_libraries(connect4_model PUBLIC gradekit_model)

file(GLOB check_sources CONFIGURE_DEPENDS checks/*.cpp)
gradekit_assignment(connect4 ${check_sources} tournament/entry.cpp)

add_executable(connect4-oracle tools/oracle.cpp)
target_link_libraries(connect4-oracle PRIVATE connect4_model)
set_property(SOURCE oracle/solver.cpp PROPERTY COMPILE_OPTIONS -O2)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
