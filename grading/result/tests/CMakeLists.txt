gradekit_test(result_tests SOURCES test_json.cpp LIBRARIES gradekit_result)
