#pragma once

// The ledger of one student: a function of their work alone, which knows no file and no clock.

#include <cstddef>
#include <optional>
#include <vector>

#include "grading/course/term/course_file.hpp"

namespace gradekit {

/// One student's part in one assignment.
struct TermWork {
  enum class State { missing, submitted, overridden, excused };

  State state = State::missing;
  std::optional<Instant> due;  ///< Their own
  int days_late = 0;
  double points = 0;   ///< With extra credit, and before any late penalty or retake
  double pending = 0;  ///< What markers may still add
  /// The assignment is broken, the grader failed, or the work is late by an unknown time.
  bool is_uncertain = false;

  double max_score = 0;
  double penalty_per_day = 0;
  std::optional<double> penalty_cap;
  std::optional<Retake> retake;
};

struct AccountLine {
  int spent = 0;
  int left = 0;  ///< Just after this assignment
  double waived = 0;
  double recovered = 0;
  std::size_t recovered_by = 0;  ///< The place of the best retake
  double points = 0;             ///< In the end
  /// The place of an uncertain assignment before it, on which `left` depends.
  std::optional<std::size_t> incomplete_by;
  /// The same for one on which `points` depends.
  std::optional<std::size_t> in_doubt_by;
};

struct Account {
  std::vector<AccountLine> lines;  ///< In the order of the work
  std::vector<std::size_t> order;  ///< In which days were spent
  int left = 0;
  bool is_incomplete = false;
};

/// Spends days in order of the student's own due dates, and in each assignment the fewest that give
/// the best grade there. Points that are pending are taken as earned for that.
Account settle_account(const std::vector<TermWork>& work, int bank, int per_assignment);

}  // namespace gradekit
