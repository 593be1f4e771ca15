gradekit_test(roster_tests SOURCES test_roster.cpp LIBRARIES gradekit_roster)
