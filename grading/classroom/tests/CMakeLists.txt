gradekit_test(classroom_tests SOURCES test_inputs.cpp test_plan.cpp test_gradebook.cpp
              LIBRARIES gradekit_grading ${LIB_cctz})
