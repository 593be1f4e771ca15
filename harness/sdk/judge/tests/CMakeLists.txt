gradekit_test(judge_tests SOURCES test_replies.cpp test_generate.cpp ../replies.cpp LIBRARIES gradekit_sandbox)
