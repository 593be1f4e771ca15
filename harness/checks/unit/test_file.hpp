#pragma once

// The instructor's GoogleTest files. Each becomes a program of its own with the student's code, so
// one that does not compile costs at most its own tests, and a hidden one is in no public program.

#include <string>
#include <vector>

#include "harness/model/build.hpp"

namespace gradekit {

struct TestFile {
  std::string name;
  bool hidden = false;
  FileSet files;                      ///< Itself, its support files, and their own headers
  std::vector<std::string> support;   ///< Sources among `files` that are linked with it
  FileSet data;                       ///< Put in each test's working folder
  std::string run_in = ".";           ///< Where in that folder a test starts
  std::vector<std::string> ungraded;  ///< Patterns of tests that count for nothing
  std::vector<std::string> tests;     ///< As the reference's build has them, once that is known
};

/// What to build. The #include lines are pointed at wherever this student keeps each file.
TestSuite make_suite(const TestFile& file, const FileSet& framework, const FileSet& student,
                     const FileSet& course);

/// The headers and libraries that a handout with these files carries, from this machine's own.
FileSet copy_framework(const std::vector<TestFile>& files);

}  // namespace gradekit
