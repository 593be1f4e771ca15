set(stub ${PROJECT_SOURCE_DIR}/student_stub/mahjong)
set(reference ${PROJECT_SOURCE_DIR}/reference/mahjong)

# The reference solution. Its headers come first, as the stub has some of the same names.
add_library(mahjong_reference STATIC ${reference}/ComputerOpponent.cpp
            ${stub}/course/course_player.cpp ${stub}/course/course_tiles.cpp
            ${stub}/course/course_table.cpp)
target_include_directories(mahjong_reference PUBLIC ${reference} ${stub})
add_executable(mahjong ${stub}/course/course_main.cpp)
target_link_libraries(mahjong PRIVATE mahjong_reference)

# The parts of the judge that call no student, so that tests can link them.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp oracle/*.cpp)
add_library(mahjong_model STATIC EXCLUDE_FROM_ALL ${model_sources})
target_include_directories(mahjong_model PUBLIC .)
target_link_libraries(mahjong_model PUBLIC gradekit_model mahjong_reference)

file(GLOB check_sources CONFIGURE_DEPENDS checks/*.cpp)
gradekit_assignment(mahjong ${check_sources})

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
