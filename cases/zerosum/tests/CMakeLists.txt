# The tests stand in for the judge's `fail`, so that verdicts are tested with no submission.
gradekit_test(zerosum_tests SOURCES test_oracle.cpp test_printout.cpp
              ${PROJECT_SOURCE_DIR}/harness/sdk/judge/show.cpp LIBRARIES zerosum_model)
add_dependencies(zerosum_tests zerosum)
