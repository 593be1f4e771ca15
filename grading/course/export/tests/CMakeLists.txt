gradekit_test(export_tests SOURCES test_gradebook.cpp test_export.cpp test_moodle.cpp
              LIBRARIES gradekit_export)
add_dependencies(export_tests gradekit)
