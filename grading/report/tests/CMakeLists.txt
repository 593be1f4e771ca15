add_library(report_samples STATIC EXCLUDE_FROM_ALL samples.cpp)
target_link_libraries(report_samples PUBLIC gradekit_report)
target_compile_options(report_samples PRIVATE -O0)

gradekit_test(report_tests SOURCES test_reports.cpp test_formats.cpp test_check_reports.cpp
              test_short_text.cpp test_class_groups.cpp test_source_view.cpp test_undecided.cpp
              test_small_class.cpp
              LIBRARIES report_samples)
add_dependencies(report_tests gradekit)

# Writes the pages that test-browser.sh opens.
add_executable(sample_pages EXCLUDE_FROM_ALL sample_pages.cpp)
add_dependencies(tests sample_pages)
target_link_libraries(sample_pages PRIVATE report_samples)
set_target_properties(sample_pages PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
