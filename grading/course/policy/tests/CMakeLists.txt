gradekit_test(policy_tests SOURCES test_policy.cpp LIBRARIES gradekit_policy)
