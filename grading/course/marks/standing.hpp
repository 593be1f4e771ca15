#pragma once

#include <map>
#include <string>

#include "grading/course/marks/action.hpp"
#include "harness/checks/by_hand/hand_check.hpp"

namespace gradekit {

/// Where one submission stands in one check that is marked by hand.
struct MarkStanding {
  enum class State {
    unmarked,
    marked,
    look_again,  ///< It was marked, and the submission or the rubric has changed since
    conflict,    ///< Markers disagree, or took points without seeing each other's marks
  };

  State state = State::unmarked;
  std::string why;   ///< A sentence, for the last two states
  double score = 0;  ///< By the marks so far
  /// What each note really takes, after caps, by its id. Empty if the score was set outright.
  std::map<std::string, double> taken;

  /// Marks that need another look count meanwhile.
  bool counts() const { return state == State::marked || state == State::look_again; }
};

/// `marks` are the submission's live ones, and `digest` is of the submission as it is now.
MarkStanding standing_in(const HandCheck& check, const Marks& marks, const std::string& digest);

/// Nothing if the note has none, or the check no longer has it.
const Deduction* deduction_of(const Mark& note, const HandCheck& check);

}  // namespace gradekit
