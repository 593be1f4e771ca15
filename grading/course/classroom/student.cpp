#include "grading/course/classroom/student.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/result/json.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

std::vector<std::string> Student::notes() const {
  std::vector<std::string> all = sender.notes;
  std::ranges::copy(adjustments.ledger.statement, std::back_inserter(all));
  return all;
}

Grade grade_of(const Result& result) {
  Grade grade = {std::string(status_name(result.status)), result.score, result.extra_credit};
  if (!has_grade(result)) {
    grade.score.reset();
  }
  if (std::ranges::count(result.adjustments, "excused", &Adjustment::kind) > 0) {
    return {"excused"};
  }
  std::vector<std::string> notes;
  if (result.status == ResultStatus::refused || result.status == ResultStatus::grader_error) {
    notes.push_back(abridge(result.message.substr(0, result.message.find('\n')), 300));
  }
  for (const Adjustment& change : result.adjustments) {
    notes.push_back(fmt::format("{} {}{}{} ({})", change.kind, change.points < 0 ? "" : "+",
                                format_points(change.points),
                                change.extra_credit ? " extra credit" : "", change.reason));
  }
  grade.notes = join(notes, "; ");
  return grade;
}

}  // namespace gradekit
