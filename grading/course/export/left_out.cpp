#include "grading/course/export/left_out.hpp"

#include <algorithm>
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

// Equal for one time in two languages.
std::string plain_time(const std::string& cell) {
  const auto time = read_written_time(cell);
  return time ? time->local : folded(cell).empty() ? "" : cell;
}

std::string time_in(const RosterRow& row, std::optional<std::size_t> column) {
  return column ? plain_time(row.cells[*column]) : "";
}

// What a worksheet says now that it did not when the grade was worked out, or an empty string.
std::string news_in(const Worksheet& sheet, const RosterRow& row, const Student& student,
                    const std::optional<Roster>& roster) {
  const bool rests_on_deadline =
      student.adjustments.late_penalty > 0 || student.grade.status == "missing";
  const auto key = [](const RosterRow& one) { return one.identity.key("moodle"); };
  if (!roster || !roster->worksheet || std::ranges::count(roster->rows, key(row), key) == 0) {
    return rests_on_deadline && !row.record.extension.empty() ? "due date" : "";
  }
  const RosterRow& then = *std::ranges::find(roster->rows, key(row), key);
  if (row.groups != then.groups) {
    return "group";
  }
  if (sheet.submitted && roster->worksheet->submitted &&
      time_in(row, sheet.submitted) != time_in(then, roster->worksheet->submitted)) {
    return "time of submission";
  }
  // The first override of a due date brings that column to every row.
  const bool compares_due = rests_on_deadline || (sheet.due && roster->worksheet->due);
  return plain_time(row.record.extension) != plain_time(then.record.extension) ||
                 (compares_due && time_in(row, sheet.due) != time_in(then, roster->worksheet->due))
             ? "due date"
             : "";
}

}  // namespace

bool holds_grade(const std::string& cell) {
  return !folded(cell).empty() && !is_one_of(" needsgrading inprogress ", cell);
}

std::optional<std::string> reason_to_leave_out(const Roster& sheet, const RosterRow& row,
                                               const std::string& cell, const Student* student,
                                               const std::optional<Roster>& roster) {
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
  if (student->grade.status == "refused" && student->grade.score == 0.0 && holds_grade(cell) &&
      parse_number(cell) != 0.0) {
    return "No zero, since their work could not be read and the sheet has a grade. An [[override]] "
           "is written even so";
  }
  const std::string news = sheet.worksheet ? news_in(*sheet.worksheet, row, *student, roster) : "";
  if (!news.empty()) {
    return "Left out, since the sheet has another " + news +
           " than they were graded with. Download the submissions again, and grade them with this "
           "sheet as the --roster";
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
    facts.insert(join(row.cells, "\n"));
  }
  return digest_of(std::vector<std::string>(facts.begin(), facts.end()));
}

}  // namespace gradekit
