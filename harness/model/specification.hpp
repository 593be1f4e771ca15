#pragma once

// The part of an assignment that the harness needs: how to build a submission and the judge.

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/limits.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct BuildRules {
  std::vector<std::string> files;  ///< What the student is asked to write
  std::string main_file;           ///< Whose main is the program, when several files have one
  std::string standard = "c++20";
  std::vector<std::string> flags;
  std::vector<std::string> forbidden_headers;  ///< "algorithm"
  std::vector<std::string> forbidden_symbols;  ///< "std::sort"
  bool leaks = false;                          ///< Whether a leak fails a check
  FileSet course;  ///< The instructor's files by their path in a submission: "course/x.hpp"

  std::vector<std::string> headers;  ///< The student's headers that the interface file needs
  std::string interface_name;        ///< For messages. Empty when no check makes calls
  std::string interface_text;
};

struct CaseFile {
  std::string name;  ///< For messages
  std::string text;
  bool hidden = false;
};

struct JudgeRules {
  /// The sources, every header beside or below assignment.toml, and the course's files, by their
  /// path from `folder`. Includes are searched from the top and in course/.
  FileSet files;
  std::vector<std::string> sources;  ///< Which of `files` to compile. Empty: there is no judge
  std::filesystem::path folder;      ///< For messages
  std::vector<CaseFile> cases;
  /// In a handout, these stand in for the sources. Both are programs.
  std::filesystem::path prebuilt_judge;
  std::filesystem::path prebuilt_reference;
};

struct Specification {
  BuildRules build;
  JudgeRules judge;
  Limits limits;
};

}  // namespace gradekit
