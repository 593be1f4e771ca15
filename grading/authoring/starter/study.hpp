#pragma once

// All that is learnt of a course before a check is drafted.

#include <algorithm>
#include <string>
#include <vector>

#include "grading/authoring/starter/agreement.hpp"
#include "grading/authoring/starter/drafting.hpp"

namespace gradekit {

struct StudiedCommand : OwnCommand {
  bool is_seen = false;      ///< To run a program that it built
  bool may_do_more = false;  ///< Than the runs and the suites
  Gaps gaps;
};

struct Study {
  OwnBuild build;
  Survey survey;
  Agreement agreement;
  std::vector<StudiedCommand> commands;  ///< Those that may do more come first

  bool compares_with_solution() const {
    return std::ranges::any_of(commands, [](auto& one) { return one.gaps.compares_programs; });
  }
};

/// Asks the course's build, and observes up to four of its commands. Adds to `notes`.
Study study_course(const CourseFolder& course, std::vector<std::string>& notes);

}  // namespace gradekit
