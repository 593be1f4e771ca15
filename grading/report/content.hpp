#pragma once

// What every report says, whatever its markup. Results here are already the audience's copy.

#include <string>
#include <vector>

#include "grading/result/result.hpp"

namespace gradekit {

/// "2.5 / 3"
std::string out_of(double score, double max_score);
/// "47 / 50, extra credit 5 / 8", or "no grade" after a grader's error.
std::string score_text(const Result& result);
/// The assignment's title, or else its name.
std::string title_of(const Result& result);
/// The sentences under the score: why nothing ran or how many checks passed, and what is withheld.
std::vector<std::string> verdict_of(const Result& result);
/// "Late: -5 (2 days late)"
std::string adjustment_text(const Adjustment& adjustment);
/// "Graded by gradekit 1.0.0 with g++ 12.2.0 and seed 1."
std::string provenance_text(const Result& result);

/// "timed out"
std::string status_words(CheckStatus status);
/// "0 / 3", and whether the check is hidden or extra credit.
std::string points_text(const CheckResult& check);
/// "Board.cpp", from the folder that was submitted.
std::string path_of(const Result& result, const Location& location);
/// "Board.cpp:12", or nothing.
std::string place_of(const Result& result, const Location& location);

/// One labelled piece of a failure.
struct FailureDetail {
  enum class Kind { prose, code };
  std::string label;
  std::string text;
  Kind kind = Kind::code;
};

/// In reading order, without the empty ones. The message and the known mistake go before these.
std::vector<FailureDetail> details_of(const Result& result, const CheckResult& check);

/// Checks that fail for one cause. A report tells of the first in full, and lists the others.
struct Problem {
  const CheckResult* first = nullptr;
  std::vector<const CheckResult*> others;
};

struct Problems {
  std::vector<Problem> explained;               ///< Extra credit comes last
  std::vector<const CheckResult*> skipped;      ///< Such as for a prerequisite that failed
  std::vector<const CheckResult*> unexplained;  ///< Hidden checks, in a student's copy
};

/// Points into `result`. There are none unless it was graded.
Problems problems_of(const Result& result);
/// "2 more checks fail in the same way:"
std::string others_text(const Problem& problem);

/// The checks whose ids start alike: "board" for "board.clear".
struct CheckGroup {
  std::string name;
  std::vector<const CheckResult*> checks;
  std::size_t passed = 0;
  double score = 0;
  double max_score = 0;
  bool extra_credit = false;  ///< A group is all extra credit, or none
};

std::vector<CheckGroup> groups_of(const Result& result);

}  // namespace gradekit
