#pragma once

#include <string>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

struct WrongAnswer {
  std::string check;    ///< Its id
  std::string symptom;  ///< See CheckResult
  std::string title;
  std::string actual;  ///< Empty for a hidden check, since students may come to see the evidence
};

/// One submission, with all its partners, or one solution from an archive.
struct Work {
  std::string id;
  std::string name;  ///< Of all its authors. May be empty
  std::string team;  ///< Equal, and not empty, for partners who each kept a submission of their own
  std::string submitted_at;
  bool is_archived = false;
  FileSet files;  ///< Sources and headers
  std::vector<WrongAnswer> wrong_answers;
  std::vector<std::string> identifiers;  ///< Whatever names an author: names, logins, numbers
  std::string left_out;                  ///< If not empty, why it is not compared
  std::size_t own_tokens = 0;            ///< Set by the Comparison
};

}  // namespace gradekit
