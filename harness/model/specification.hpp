#pragma once

// How the submissions to an assignment are built and bounded, whatever kinds of check it has.

#include <string>
#include <vector>

#include "harness/model/limits.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

enum class Sanitizers {
  address,  ///< With UBSan
  thread,
  none,
};

struct BuildRules {
  std::vector<std::string> files;  ///< What the student is asked to write
  std::string main_file;           ///< Whose main is the program, when several files have one
  std::string standard = "c++20";
  std::vector<std::string> flags;
  std::vector<std::string> forbidden_headers;  ///< "algorithm"
  std::vector<std::string> forbidden_symbols;  ///< "std::sort"
  bool leaks = false;                          ///< Whether a leak fails a check
  Sanitizers sanitizers = Sanitizers::address;
  FileSet course;  ///< The instructor's files by their path in a submission: "course/x.hpp"

  std::vector<std::string> headers;  ///< The student's headers that the interface file needs
  std::string interface_name;        ///< For messages. Empty when no check makes calls
  std::string interface_text;

  /// The files that are part of a solution, whatever they hold.
  std::vector<std::string> named_files() const {
    std::vector<std::string> names = files;
    names.insert(names.end(), headers.begin(), headers.end());
    return names;
  }
};

struct Specification {
  BuildRules build;
  Limits limits;
};

}  // namespace gradekit
