gradekit_test(marks_tests SOURCES test_standing.cpp test_rules.cpp test_mark_book.cpp
              test_marked_class.cpp LIBRARIES gradekit_marks)
add_dependencies(marks_tests gradekit)
