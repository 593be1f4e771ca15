#pragma once

// What an assignment gives and asks for, and which of the files sent are only copies of what it
// gave.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"
#include "grading/intake/received_files.hpp"

namespace gradekit {

using SentFiles = std::vector<const SentFile*>;

template <class Test>
SentFiles those(const SentFiles& files, const Test& test) {
  SentFiles chosen;
  std::ranges::copy_if(files, std::back_inserter(chosen), test);
  return chosen;
}

/// Whether `text` has more than one in `odds` of the original's lines.
bool shares_lines(const std::string& original, const std::string& text, long odds);

std::set<std::string> asked_paths(const Assignment& assignment);

std::string source_text(const SentFile& file, const Assignment& assignment);
std::string course_text(const std::string& path, const Assignment& assignment);

/// Whether `file` is just as the stub has `path`.
bool is_untouched_stub(const SentFile& file, const std::string& path, const Assignment& assignment);

/// Whether `file`, one of `all`, is the course's file `path`, edited or not.
bool is_course_copy(const SentFile& file, const std::string& path, const SentFiles& all,
                    const Assignment& assignment);

}  // namespace gradekit
