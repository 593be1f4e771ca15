#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/course/marks/history.hpp"
#include "harness/checks/by_hand/hand_check.hpp"

namespace gradekit {

/// Where one submission stands in one check that is marked by hand.
struct MarkStanding {
  enum class State {
    unmarked,
    marked,
    look_again,  ///< It was marked, and the submission or the rubric has changed since
    conflict,    ///< Its score was changed by two who did not see each other
    incomplete,  ///< A file of its marks is missing
  };

  State state = State::unmarked;
  std::string why;   ///< A sentence, for the last three states
  double score = 0;  ///< By the marks so far
  /// What each note really takes, after caps, by its id. Empty if the score was set outright.
  std::map<std::string, double> taken;
  /// In a conflict, the last entry of each side, by its place in the history.
  std::vector<std::size_t> sides;

  /// Marks that need another look count meanwhile.
  bool counts() const { return state == State::marked || state == State::look_again; }
};

/// `version` is of the work as it is now.
MarkStanding standing_in(const HandCheck& check, const History& history,
                         const std::string& version);

/// Nothing if the note has none, or the check no longer has it.
const Deduction* deduction_of(const Mark& note, const HandCheck& check);

}  // namespace gradekit
