gradekit_test(similarity_tests SOURCES test_comparison.cpp test_similar.cpp
              LIBRARIES gradekit_similarity)
add_dependencies(similarity_tests gradekit)
