gradekit_test(util_tests SOURCES test_util.cpp test_draft.cpp test_progress.cpp LIBRARIES gradekit_util)
