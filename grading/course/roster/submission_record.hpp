#pragma once

// What a platform's sheet says of one student's submission.

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace gradekit {

/// How long after its own deadline the platform says that a submission came. It rounds, so this is
/// a range.
struct LateBy {
  std::chrono::seconds least{0};
  std::optional<std::chrono::seconds> most;  ///< Nothing if it says only "late"

  static LateBy of_mark(bool is_late);
};

struct SubmissionRecord {
  enum class State { unknown, none, submitted, draft, reopened };

  State state = State::unknown;
  std::string extension;  ///< Its end, on the sheet's clock. Empty if there is none
  std::optional<LateBy> late_by;
};

/// Reads the Status of Moodle's worksheet, such as "Submitted for grading - 2 days 3 hours late".
/// In another language than English it finds only an extension.
SubmissionRecord parse_moodle_status(std::string_view status);

}  // namespace gradekit
