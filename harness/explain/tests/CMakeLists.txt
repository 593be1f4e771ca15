gradekit_test(explain_tests SOURCES test_evidence.cpp test_faults.cpp test_trace.cpp
              LIBRARIES gradekit_explain)
add_dependencies(explain_tests gradekit)
