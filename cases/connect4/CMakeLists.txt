set(stub ${PROJECT_SOURCE_DIR}/student_stub/connect4)

file(GLOB reference_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/reference/connect4/*.cpp)
add_executable(connect4 ${reference_sources})
target_include_directories(connect4 PRIVATE ${stub})

# The parts of the judge that call no student.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp)
add_library(connect4_model STATIC ${model_sources} oracle/position.cpp oracle/solver.cpp
                                  tournament/referee.cpp)
target_include_directories(connect4_model PUBLIC .)
target_link_libraries(connect4_model PUBLIC gradekit_core)
set_property(SOURCE oracle/solver.cpp PROPERTY COMPILE_OPTIONS -O2)

add_executable(connect4-oracle oracle/main.cpp)
target_link_libraries(connect4-oracle PRIVATE connect4_model)

file(GLOB check_sources CONFIGURE_DEPENDS checks/*.cpp)
gradekit_assignment(connect4 ${check_sources} tournament/entry.cpp)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
