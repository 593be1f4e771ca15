#pragma once

// From the paths on the command line to works and base code.

#include <string>
#include <vector>

#include "grading/course/similarity/features.hpp"
#include "grading/course/similarity/work.hpp"

namespace gradekit {

struct SimilarityPaths {
  std::string submissions;  ///< A results folder or a download
  /// Each is such a one too, or one solution.
  std::vector<std::string> archives;
  /// Each is an assignment, or a folder or file of code.
  std::vector<std::string> bases;
  std::string out;
};

struct ClassCode {
  std::string title;
  std::vector<Work> works;
  BaseCode base;
  std::vector<std::string> notes;  ///< For the instructor, a sentence each
};

/// A path that holds no code is an Error. One student's bad files only leave that work out.
ClassCode read_class_code(const SimilarityPaths& paths);

}  // namespace gradekit
