#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "grading/intake/submission.hpp"
#include "harness/model/specification.hpp"

namespace gradekit {

/// A submission while files are put into it.
struct Assembly {
  Submission& submission;
  const BuildRules& rules;
  std::size_t bytes = 0;
  std::map<std::string, std::set<std::string>> mended;  ///< Names of files, by what was mended

  void note(std::string sentence) { submission.notes.push_back(std::move(sentence)); }
  void note_mend(const std::string& mend, const std::string& path);
  void tell_of_mends();
  /// If not, it adds a note.
  bool has_room_for(const std::string& path);
};

/// An archive can hold what no disk can: a name too long, or a file where a folder is.
bool can_be_stored(const std::string& path, const FileSet& others);

/// What a file is, if it is not text.
std::optional<std::string_view> foreign_format(std::string_view bytes, std::string_view text);

}  // namespace gradekit
