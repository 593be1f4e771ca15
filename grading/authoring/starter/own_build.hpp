#pragma once

// What a course's own build says of its files. Whatever of it is run, is run confined.

#include <string>
#include <vector>

#include "grading/authoring/starter/course_folder.hpp"

namespace gradekit {

/// One call of a compiler.
struct BuildStep {
  std::vector<std::string> sources;  ///< With those of the objects that it links
  std::vector<std::string> flags;    ///< Each joined to its value: "-Iinclude"
  std::string program;               ///< Empty unless it links one
  bool links_archive = false;        ///< So `sources` may not be all
};

struct OwnBuild {
  std::vector<BuildStep> steps;
  std::vector<std::string> lines;  ///< All that make would run
  std::size_t ctest_tests = 0;
  std::vector<std::string> notes;

  /// The first step that links `source` into a program, or null.
  const BuildStep* linking(const std::string& source) const;
};

/// From a compilation database, CMake and CTest, or `make -n`. Empty if the course has none.
OwnBuild ask_own_build(const CourseFolder& course);

/// The compilers' calls among lines of shell, with make's words on which folder it is in.
std::vector<BuildStep> read_build_steps(const std::vector<std::string>& lines,
                                        const FileSet& files);

/// The path of the one in `folder` that make would read, or an empty string.
std::string makefile_in(const std::string& folder, const FileSet& files);
/// Its targets that have a usual name for running tests.
std::vector<std::string> test_targets(const std::string& makefile);

}  // namespace gradekit
