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

std::string ids_of(const std::vector<const CheckResult*>& checks);

/// Their name, or else their id.
std::string name_of(const Sender& sender);

/// "timed out", "marked later"
std::string status_words(CheckStatus status);
/// The same, but "marked" for a score by hand, and "not marked" where none will come.
std::string status_words(const Result& result, const CheckResult& check);
/// Its title, or else its id.
std::string name_of(const CheckResult& check);
/// "0 / 3", or "? / 3" while it is undecided and counts for nothing.
std::string score_of(const CheckResult& check);
/// "0 / 3", and whether the check is hidden or extra credit.
std::string points_text(const CheckResult& check);
/// "Board.cpp", from the folder that was submitted.
std::string path_of(const Result& result, const Location& location);
/// "Board.cpp:12", or nothing.
std::string place_of(const Result& result, const Location& location);
/// Without its indent. Nothing if the result lacks its sources.
std::string source_line(const Result& result, const Location& location);

/// One labelled piece of a failure.
struct FailureDetail {
  enum class Kind {
    prose,
    code,
    pasted,  ///< Code to run, which is of no use once it is cut
  };
  std::string label;
  std::string text;
  Kind kind = Kind::code;
};

/// In reading order, without the empty ones. The known mistake, the message and the places go
/// before these.
std::vector<FailureDetail> details_of(const CheckResult& check);

/// The markers' comments, and the line notes of checks that lost nothing.
std::vector<LineNote> comments_of(const Result& result);

/// Whether the course's staff have set the grade outright.
bool is_overridden(const std::vector<Adjustment>& adjustments);
/// Whether a check that was run gave points, as a student's tests can beside a failed build.
bool has_earned_by_running(const Result& result);
/// Whether there are points to list check by check, as there are by hand even if nothing builds.
bool has_points_to_list(const Result& result);

/// The checks whose ids start alike: "board" for "board.clear".
struct CheckGroup {
  std::string name;
  std::vector<const CheckResult*> checks;
  std::size_t passed = 0;
  std::size_t undecided = 0;
  double score = 0;
  double max_score = 0;
  bool extra_credit = false;  ///< A group is all extra credit, or none

  void add(const CheckResult& check);
};

std::vector<CheckGroup> groups_of(const Result& result);

}  // namespace gradekit
