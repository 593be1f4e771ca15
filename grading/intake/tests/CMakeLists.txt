gradekit_test(intake_tests SOURCES test_submission.cpp test_versions.cpp test_download.cpp
              test_platform_names.cpp LIBRARIES gradekit_intake)
