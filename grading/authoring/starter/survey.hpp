#pragma once

// What an existing course's folder holds. All of it is guessed from names and text.

#include <string>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

/// The test files of one framework.
struct FoundSuite {
  std::string framework;
  std::string list_argument;  ///< Of a home-made framework that can list its tests
  std::vector<std::string> files;
  std::vector<std::string> support;
};

struct Survey {
  std::string standard;  ///< Empty if nothing says
  FileSet solution;
  std::vector<std::string> mains;  ///< Among the solution's sources
  std::vector<FoundSuite> suites;
  FileSet test_code;  ///< With the helpers and the framework
  FileSet test_data;
  std::string run_in;  ///< The folder from which the tests name their data
};

Survey survey_course(const FileSet& files);

/// One run of a program, by the names of its files. Any part but `output` may be empty.
struct FoundRun {
  std::string input;
  std::string output;
  std::string program;    ///< As a Makefile calls it
  std::string arguments;  ///< As on a command line
};

/// Pairs such as 1.in and 1.out or input/a.txt and expected/a.txt, and a Makefile's lines that send
/// a program's output to a file.
std::vector<FoundRun> find_runs(const FileSet& files);

}  // namespace gradekit
