#include "grading/course/marks/marked_result.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/result/scoring.hpp"
#include "harness/checks/by_hand/by_hand_kind.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string note_text(const Mark& note, const HandCheck& check, const MarkStanding& standing) {
  const Deduction* deduction = deduction_of(note, check);
  std::vector<std::string> lines = {deduction != nullptr ? deduction->text : note.deduction,
                                    note.text};
  std::erase(lines, "");
  const auto taken = standing.taken.find(note.id);
  if (!lines.empty() && taken != standing.taken.end() && taken->second > 0 && standing.counts()) {
    lines.front() += fmt::format(" (-{})", format_points(taken->second));
  }
  return join(lines, "\n");
}

// The result knows the whole rubric, but for the hints of checks that had not failed.
Rubric rubric_of(const Result& result, const std::vector<HandCheck>& by_hand) {
  Rubric rubric = {result.assignment, result.title, {}, result.withheld_points};
  for (const CheckResult& check : result.checks) {
    const auto hand = std::ranges::find(by_hand, check.id, &HandCheck::id);
    rubric.checks.push_back({.id = check.id,
                             .title = check.title,
                             .hint = hand == by_hand.end() ? check.hint : hand->hint,
                             .points = check.max_score,
                             .hidden = check.hidden,
                             .extra_credit = check.extra_credit});
  }
  return rubric;
}

void set_standing(CheckResult& result, const HandCheck& check, const MarkStanding& standing) {
  result.by_hand = true;
  result.replay.clear();
  result.status = CheckStatus::pending;
  result.share = 0;
  result.finding = {marked_later};
  if (standing.counts()) {
    result.share = check.points > 0 ? standing.score / check.points : 1;
    result.finding.message = "These marks wait for another look. " + standing.why;
  }
  if (standing.state == MarkStanding::State::marked) {
    result.status = result.share >= 1 ? CheckStatus::passed : CheckStatus::failed;
    result.finding.message = "Marked by hand.";
  }
}

}  // namespace

bool can_be_marked(const Result& result, const std::string& check) {
  const auto found = std::ranges::find(result.checks, check, &CheckResult::id);
  return found != result.checks.end() && found->status != CheckStatus::skipped;
}

Location place_now(const Mark& note, const Result& result, const std::string& version) {
  if (note.digest == version || note.location.file.empty()) {
    return note.location;
  }
  const auto file = result.sources.find(note.location.file);
  if (file == result.sources.end()) {
    return {};
  }
  Location place = {note.location.file};
  int number = 0;
  for (const std::string& line : split_lines(printable(file->second))) {
    ++number;
    const int was = note.location.line;
    if (trim(line) == note.quote &&
        (place.line == 0 || std::abs(number - was) < std::abs(place.line - was))) {
      place.line = number;
    }
  }
  return place;
}

void apply_marks(Result& result, const std::vector<HandCheck>& checks, const History& history,
                 const std::string& version, const GradeAdjustments& adjustments) {
  const auto add_notes = [&](std::vector<LineNote>& notes, const HandCheck& check,
                             const MarkStanding& standing) {
    for (const Mark* mark : history.live()) {
      // Which deductions will stand is open while markers disagree.
      const bool is_open = standing.state == MarkStanding::State::conflict && mark->takes_points();
      if (!mark->is_verdict() && mark->check == check.id && !is_open) {
        notes.push_back({place_now(*mark, result, version), note_text(*mark, check, standing)});
      }
    }
    std::ranges::stable_sort(notes, {}, [](const LineNote& note) {
      return std::pair(note.location.file, note.location.line);
    });
  };
  result.comments.clear();
  add_notes(result.comments, {}, {});
  for (const HandCheck& check : checks) {
    if (!can_be_marked(result, check.id)) {
      add_notes(result.comments, check, {});
      continue;
    }
    CheckResult& marked = *std::ranges::find(result.checks, check.id, &CheckResult::id);
    const MarkStanding standing = standing_in(check, history, version);
    set_standing(marked, check, standing);
    add_notes(marked.finding.line_notes, check, standing);
    if (!standing.counts() && adjustments.override) {
      marked.finding.message = "It was not marked, since the course's staff set the grade.";
    } else if (!standing.counts() && (!standing.taken.empty() || !standing.sides.empty())) {
      marked.finding.message += " Marking has begun, and what it takes is not settled.";
    }
  }
  // A folder that release 1.0.0 wrote has no such checks, and does not know its adjustments.
  if (!checks.empty()) {
    apply_rubric(result, rubric_of(result, checks));
    apply_adjustments(result, adjustments);
  }
}

}  // namespace gradekit
