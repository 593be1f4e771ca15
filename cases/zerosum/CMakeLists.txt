set(stub ${PROJECT_SOURCE_DIR}/student_stub/zerosum)
set(reference ${PROJECT_SOURCE_DIR}/reference/zerosum)

add_library(zerosum_players STATIC ${reference}/Player.cpp ${reference}/MaxPlayer.cpp
                                   ${reference}/MinPlayer.cpp)
# The reference comes first, as the stub has headers of the same names.
target_include_directories(zerosum_players PUBLIC ${reference} ${stub})

add_executable(zerosum ${reference}/Game.cpp)
target_link_libraries(zerosum PRIVATE zerosum_players)

gradekit_assignment(zerosum checks.cpp hidden_checks.cpp program.cpp properties.cpp)

# The tests stand in for the judge's `fail`, so that verdicts are tested with no submission.
gradekit_test(
  zerosum_tests
  SOURCES tests/test_oracle.cpp tests/test_printout.cpp examples.cpp generators.cpp inputs.cpp
          oracle.cpp printout.cpp verdicts.cpp
  LIBRARIES zerosum_players)
if(BUILD_TESTING)
  target_include_directories(zerosum_tests PRIVATE .)
  add_dependencies(zerosum_tests zerosum)
endif()
