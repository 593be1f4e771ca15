#pragma once

#include <string>
#include <vector>

#include "harness/checks/unit/test_file.hpp"
#include "harness/model/build.hpp"
#include "harness/model/reproducer.hpp"

namespace gradekit {

/// What to build for one file of tests and one solution. The framework and the runner are the same
/// for every file and every student, so they are compiled once.
TestSuite make_suite(const TestFile& file, const FileSet& student, const BuildRules& rules);

/// The tests with nothing of gradekit's, and the arguments that run just one test.
Reproducer make_reproducer(const TestFile& file, const std::string& test, const FileSet& student,
                           const FileSet& course);

/// The arguments by which a home-made framework runs this test. Empty for other frameworks.
std::vector<std::string> arguments_for(const Framework& framework, const std::string& test);

/// With paths as the instructor names their files.
std::string without_test_folder(std::string_view text);

}  // namespace gradekit
