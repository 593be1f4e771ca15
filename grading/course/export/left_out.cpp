#include "grading/course/export/left_out.hpp"

#include <set>

#include "grading/calendar/written_time.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_one_of(std::string_view words, std::string_view cell) {
  return contains(words, ' ' + folded(cell) + ' ');
}

bool is_locked(const Roster& sheet, const RosterRow& row) {
  constexpr std::string_view no =
      " no non nein nee nej nei nao nie ne ei nem nu ez hayır нет ні не οχι לא لا 否 いいえ 아니오 "
      "아니요 tidak khong ";
  return sheet.worksheet && sheet.worksheet->changeable &&
         is_one_of(no, row.cells[*sheet.worksheet->changeable]);
}

// The sheet may be newer than the download, or know more than the roster did.
bool shows_work(const RosterRow& row, const std::string& cell) {
  using State = SubmissionRecord::State;
  const bool has_mark = !folded(cell).empty() && parse_number(cell) != 0.0;
  return has_mark || (row.record.state != State::unknown && row.record.state != State::none);
}

}  // namespace

std::optional<std::string> reason_to_leave_out(const Roster& sheet, const RosterRow& row,
                                               const std::string& cell, const Student* student) {
  if (student == nullptr || !student->grade.score) {
    return "No grade, so left as they were";
  }
  if (is_one_of(" ex excused exempt ", cell)) {
    return "Excused, so left as they were";
  }
  if (trim(cell) == "N/A") {
    return "Not assigned to them, so the platform would skip their grade. Assign it, and export "
           "the gradebook again";
  }
  if (is_locked(sheet, row)) {
    return "Left out, since Moodle skips a row whose 'Grade can be changed' is No. Clear the "
           "override or lock in its gradebook and download the worksheet again, or pass the "
           "gradebook's export as --sheet";
  }
  if (student->adjustments.override) {
    return std::nullopt;
  }
  if (row.record.state == SubmissionRecord::State::reopened) {
    return "Reopened, so left as they were: the grade would go to the new attempt. An [[override]] "
           "is written even so";
  }
  if (student->grade.status == "missing" && student->grade.score == 0.0 && shows_work(row, cell)) {
    return "No zero, since the sheet shows a submission or a grade. An [[override]] is written "
           "even so";
  }
  return std::nullopt;
}

std::optional<std::string> time_of_grade_for_moodle(const Worksheet& sheet,
                                                    const std::string& cell) {
  if (sheet.is_english || folded(cell).empty()) {
    return cell;
  }
  const auto time = read_written_time(cell);
  return time && time->rest.empty() ? std::optional(replace_all(time->local, "T", " "))
                                    : std::nullopt;
}

std::string worksheet_version(const Roster& sheet) {
  std::set<std::string> facts;
  for (const RosterRow& row : sheet.rows) {
    std::string fact = row.identity.key("moodle");
    for (const auto& column :
         {sheet.worksheet->grade, sheet.worksheet->graded, sheet.worksheet->comments}) {
      fact += '\n' + (column ? row.cells[*column] : "");
    }
    facts.insert(fact);
  }
  return digest_of(std::vector<std::string>(facts.begin(), facts.end()));
}

}  // namespace gradekit
