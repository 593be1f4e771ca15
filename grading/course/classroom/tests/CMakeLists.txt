gradekit_test(classroom_tests SOURCES test_class_plan.cpp test_lateness.cpp test_class_manifest.cpp
              LIBRARIES gradekit_classroom)

gradekit_test(grade_tests SOURCES test_grade.cpp LIBRARIES gradekit_classroom)
add_dependencies(grade_tests gradekit)
