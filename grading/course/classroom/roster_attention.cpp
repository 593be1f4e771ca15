#include "grading/course/classroom/roster_attention.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using State = SubmissionRecord::State;

struct AbsenceWords {
  Concern concern;
  const char* cause;
  const char* advice;
};

AbsenceWords words_for(Absence absence) {
  switch (absence) {
    case Absence::may_own_another:
      return {Concern::no_submission, "one of the submissions may be theirs",
              "If it is, tie it to them with a [[match]], or with a [[team]] if it is a group's. "
              "Remove one that is nobody's."};
    case Absence::not_downloaded:
      return {Concern::not_downloaded, "the platform shows a submission",
              "Download the submissions again, or tie theirs to them with a [[match]]."};
    case Absence::reopened:
      return {Concern::reopened, "their attempt was reopened",
              "Moodle's download leaves out the earlier attempt, whose grade stands."};
    case Absence::not_yet_due:
      return {Concern::no_submission, "their deadline has not passed", "Grade again when it has."};
    case Absence::sent_nothing:
      break;
  }
  return {Concern::no_submission, "", ""};
}

}  // namespace

std::vector<Attention> unread_in(const Roster& roster) {
  std::vector<Attention> notes;
  for (auto [line, cells] : roster.skipped) {
    std::erase(cells, "");
    notes.push_back(
        {Concern::unread_roster_row,
         fmt::format("line {} ({})", line, printable_line(abridge(join(cells, ", "), 100))),
         "If it is a student, give them an id or a name as the other rows have."});
  }
  const auto& sheet = roster.worksheet;
  const auto is_unread = [&](const RosterRow& row) {
    return !sheet->status || parse_moodle_status(row.cells[*sheet->status]).state == State::unknown;
  };
  if (sheet && sheet->grade && std::ranges::any_of(roster.rows, is_unread)) {
    notes.push_back({Concern::unread_status,
                     "drafts, reopened attempts and whether Moodle agrees on lateness",
                     "Set your language in Moodle to English, and download the worksheet again."});
  }
  return notes;
}

std::optional<Attention> unfinished_attempt(const Member& member, const Member& sender,
                                            const Student& student) {
  const bool is_partners = sender.row != nullptr && sender.state() != member.state();
  const std::string partners = "The files that were graded are their partner's, " + sender.id + ".";
  if (member.state() == State::draft) {
    return Attention{Concern::draft,
                     name_and_id(student.sender.name, student.sender.id),
                     is_partners
                         ? partners
                         : "The draft was graded. To give it another grade, use an [[override]].",
                     {student.sender.id}};
  }
  if (member.state() == State::reopened) {
    return Attention{
        Concern::reopened,
        name_and_id(student.sender.name, student.sender.id),
        is_partners ? partners : "The files that were graded are those of an earlier attempt.",
        {student.sender.id}};
  }
  return std::nullopt;
}

Absence absence_of(const Member& member, const Lateness& lateness, bool has_time_left) {
  const State state = member.state();
  if (state == State::reopened) {
    return Absence::reopened;
  }
  if (state == State::submitted || state == State::draft || lateness.has_time(member)) {
    return Absence::not_downloaded;
  }
  if (member.may_have_sent) {
    return Absence::may_own_another;
  }
  return has_time_left ? Absence::not_yet_due : Absence::sent_nothing;
}

std::string why_no_zero(Absence absence) {
  return fmt::format("No zero: {}", words_for(absence).cause);
}

Attention absence_note(Absence absence, const Student& student) {
  const auto [concern, cause, advice] = words_for(absence);
  const Grade& grade = student.grade;
  std::string detail = grade.notes.empty() ? advice : grade.notes + ". " + advice;
  if (grade.score) {
    detail = fmt::format("Score {}. {}", format_points(*grade.score), grade.notes);
  }
  return {
      concern, name_and_id(student.sender.name, student.sender.id), detail, {student.sender.id}};
}

}  // namespace gradekit
