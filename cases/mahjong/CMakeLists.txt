set(stub ${PROJECT_SOURCE_DIR}/student_stub/mahjong)
set(reference ${PROJECT_SOURCE_DIR}/reference/mahjong)

add_library(mahjong_game STATIC ${stub}/course/course_player.cpp ${stub}/course/course_tiles.cpp
                                ${stub}/course/course_table.cpp ${reference}/ComputerOpponent.cpp)
# The reference comes first, as the stub has a header of the same name.
target_include_directories(mahjong_game PUBLIC ${reference} ${stub})

add_executable(mahjong ${stub}/course/course_main.cpp)
target_link_libraries(mahjong PRIVATE mahjong_game)

gradekit_assignment(mahjong checks.cpp hidden_checks.cpp properties.cpp verdicts.cpp whole_hand.cpp)

if(BUILD_TESTING)
  add_library(mahjong_oracle STATIC examples.cpp hand_builder.cpp offers.cpp oracle.cpp
                                    questions.cpp turns.cpp)
  target_include_directories(mahjong_oracle PUBLIC . ${PROJECT_SOURCE_DIR}/harness/include)
  target_link_libraries(mahjong_oracle PUBLIC mahjong_game)
  gradekit_test(mahjong_tests SOURCES tests/test_oracle.cpp tests/test_generators.cpp
                tests/test_table.cpp LIBRARIES mahjong_oracle)
  add_dependencies(mahjong_tests mahjong)
endif()
