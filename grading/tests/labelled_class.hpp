#pragma once

// A class of submissions to the stack assignment, each the reference with a few changes, and each
// labelled with its verdict. The keys of a [[submission]]:
//
//   top, in_sum     code for the top of Stack.cpp, and for the start of sum()
//   file, edit      whole files by name; {file, find, replace}
//   status          of the result, "graded" unless given
//   verdict, lost   the status of the checks that fail, by default those of sum. The others pass
//   says            part of a message or note
//   line, smallest  text on the line of Stack.cpp that is blamed; the shrunk input
//   needs_landlock  a user id alone does not stop it

#include <map>
#include <string>
#include <vector>

#include "grading/result/result.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct LabelledSubmission {
  std::string id;
  FileSet files;
  std::string status;
  std::string verdict;
  std::vector<std::string> lost;
  std::string says;
  std::string line;
  std::string smallest;
  bool needs_landlock = false;
};

fs::path stack_assignment();

/// Reads a file of this folder's data/, with each of `names` replaced by its value.
std::vector<LabelledSubmission> read_labelled_class(
    const std::string& file, const std::map<std::string, std::string>& names = {});

void write_class(const std::vector<LabelledSubmission>& submissions, const fs::path& folder);

/// Compares the label with that submission's result in the folder that `grade` wrote.
void expect_as_labelled(const LabelledSubmission& submission, const fs::path& results);

}  // namespace gradekit
