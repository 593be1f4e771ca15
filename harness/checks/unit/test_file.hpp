#pragma once

// A file of tests. Each becomes a program of its own with the student's code, so one that does not
// compile costs at most its own tests, and a hidden one is in no public program.

#include <map>
#include <string>
#include <vector>

#include "harness/checks/unit/framework.hpp"

namespace gradekit {

struct TestFile {
  std::string name;
  bool hidden = false;
  Framework framework;
  FileSet files;                      ///< Itself, its support files, and their own headers
  std::vector<std::string> support;   ///< Sources among `files` that are linked with it
  FileSet data;                       ///< Put in each test's working folder
  std::string run_in = ".";           ///< Where in that folder a test starts
  std::vector<std::string> ungraded;  ///< Patterns of tests that count for nothing
  std::vector<std::string> tests;     ///< As the reference's build has them, once that is known
  std::map<std::string, std::string> tags;  ///< Of those tests that have any: "[list][weight=5]"
  std::string standard;                     ///< Set only where the assignment's is older than C++17
  std::optional<Sanitizers> sanitizers;
};

/// "tests/a.cpp::large", which no test of another file has.
inline std::string full_name(const std::string& test, const TestFile& file) {
  return file.name + "::" + test;
}

/// "large" for "large #2", which is the second of the file's tests that are written with that name.
std::string written_name(const std::string& test, const TestFile& file);

/// The one of `files` whose path ends most like `wanted`, and of those the nearest to the top.
/// Empty if none has that name, in any letter case.
std::string best_match(const std::string& wanted, const FileSet& files);

/// The text of one of a test's own files, with each #include pointed at wherever this solution
/// keeps that file. The solution lies at `solution_from_tests`, as seen from the top of the test's
/// files; if that is empty, it is on the compiler's search path.
std::string redirect_includes(const std::string& name, const TestFile& file,
                              const FileSet& solution, const std::string& solution_from_tests);

}  // namespace gradekit
