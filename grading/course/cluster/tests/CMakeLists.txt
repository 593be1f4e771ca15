gradekit_test(cluster_tests SOURCES test_shard.cpp LIBRARIES gradekit_grading ${LIB_cctz})
