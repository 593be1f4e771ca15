#include "grading/course/marks/marked_class.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "grading/course/marks/marked_result.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::array unfinished_causes = {Concern::unmarked, Concern::outdated_marks,
                                          Concern::conflicting_marks};

bool is_unfinished(const Attention& note) {
  return std::ranges::count(unfinished_causes, note.cause) > 0;
}

void note_unfinished(ClassManifest& manifest, Student& student, const Result& result,
                     const History& history) {
  // An override is the last word on a grade, and excused work has none.
  if (student.adjustments.override || student.adjustments.excused) {
    return;
  }
  std::map<Concern, std::vector<std::string>> details;
  std::vector<std::string> pending;
  for (const HandCheck& check : manifest.by_hand) {
    const MarkStanding standing = standing_in(check, history, work_version(student));
    const bool is_open = can_be_marked(result, check.id);
    if (!is_open && standing.counts()) {
      details[Concern::unused_marks].push_back(check.id + " is skipped, so it cannot be marked.");
    }
    if (!is_open || standing.state == MarkStanding::State::marked) {
      continue;
    }
    pending.push_back(check.id);
    if (standing.state == MarkStanding::State::unmarked) {
      details[Concern::unmarked].push_back(check.id);
    } else {
      details[standing.sides.empty() ? Concern::outdated_marks : Concern::conflicting_marks]
          .push_back(check.id + ": " + standing.why);
    }
  }
  for (const auto& [cause, parts] : details) {
    manifest.attention.push_back(
        {cause, student.sender.id, join(parts, cause == Concern::unmarked ? ", " : " ")});
  }
  if (!pending.empty()) {
    std::string& notes = student.grade.notes;
    notes = "pending: " + join(pending, ", ") + (notes.empty() ? "" : "; " + notes);
  }
}

void note_unused(ClassManifest& manifest, const ClassMarks& marks) {
  std::map<std::string, std::string> reasons;
  for (const Student& student : manifest.students) {
    for (const Mark* mark : marks.history_of(student.submission).live()) {
      if (!student.submission.empty() && !mark->check.empty() &&
          std::ranges::count(manifest.by_hand, mark->check, &HandCheck::id) == 0) {
        reasons[student.sender.id] = fmt::format(
            "No check '{0}' is marked by hand now. If it was renamed: gradekit mark DIR "
            "--move-check {0}=NEW",
            mark->check);
      }
    }
  }
  for (const Mark* mark : marks.unused()) {
    const MarkOwner& owner = mark->owner;
    reasons[owner.student] =
        marks.owners().of(owner) != nullptr
            ? fmt::format("They are on the submission {}, which no longer counts.",
                          owner.submission)
            : fmt::format(
                  "They have no submission in the class now. If they have another id: gradekit "
                  "mark DIR --move-student {}=NEW",
                  owner.submission);
  }
  for (const auto& [student, reason] : reasons) {
    manifest.attention.push_back({Concern::unused_marks, printable_line(student), reason});
  }
}

void note_grades_above_maximum(ClassManifest& manifest) {
  const auto lifts = [](const Adjustment& addition) {
    return addition.kind == "manual" && !addition.extra_credit && addition.points > 0;
  };
  for (const Student& student : manifest.students) {
    const bool is_set = student.adjustments.override.has_value();
    if (student.grade.score.value_or(0) > manifest.max_score &&
        (is_set || std::ranges::any_of(student.adjustments.additions, lifts))) {
      manifest.attention.push_back(
          {Concern::above_maximum, student.sender.id,
           fmt::format("{} the grade to {}, above the maximum of {}.",
                       is_set ? "An [[override]] sets" : "[[manual]] points lift",
                       format_points(*student.grade.score), format_points(manifest.max_score))});
    }
  }
}

void rescore(const ResultsFolder& folder, const ClassMarks& marks, GradedClass& graded) {
  ClassManifest& manifest = graded.manifest;
  graded.summaries.clear();
  for (Student& student : manifest.students) {
    if (student.submission.empty()) {
      continue;
    }
    const History& history = marks.history_of(student.submission);
    Result result = folder.read_result(student.sender.id);
    apply_marks(result, manifest.by_hand, history, work_version(student), student.adjustments);
    graded.summaries.push_back(folder.store(result));
    student.grade = grade_of(result);
    note_unfinished(manifest, student, result, history);
  }
  if (manifest.shard.count == 1) {
    note_unused(manifest, marks);
  }
}

void follow_renamed_students(const ClassManifest& before, const ClassManifest& after,
                             MarkBook& book) {
  const Action action = {.by = own_user_name(),
                         .moves = moves_after_regrade(before, after, book.actions())};
  if (!action.moves.empty()) {
    book.record(action);
  }
  for (const MarkMove& move : action.moves) {
    std::cout << printable(
        move.from == move.to
            ? fmt::format("The submission {} has another student now, and keeps its marks.\n",
                          move.from)
            : fmt::format("The marks of {} now belong to {}.\n", move.from, move.to));
  }
}

// A folder that is up to date need not be writable, and nor need one that only lacks its ledger.
bool is_up_to_date(const fs::path& results) {
  const ResultsFolder folder(results, ResultsFolder::Use::read);
  const ClassManifest& manifest = *folder.manifest();
  return MarkBook(results, manifest.assignment).digest() == manifest.marks_digest &&
         (manifest.by_hand.empty() || fs::exists(MarksLedger::file_in(results)) ||
          access(results.c_str(), W_OK) != 0);
}

}  // namespace

void take_in_marks(const ResultsFolder& folder, GradedClass& graded,
                   const std::optional<MarksSheet>& sheet) {
  ClassManifest& manifest = graded.manifest;
  std::erase_if(manifest.attention, [](const Attention& note) {
    return is_unfinished(note) || note.cause == Concern::unused_marks ||
           note.cause == Concern::above_maximum;
  });
  MarkBook book(folder.path(), manifest.assignment);
  MarksLedger ledger = MarksLedger::read(folder.path());
  if (const auto& before = folder.manifest(); before && !book.actions().empty()) {
    follow_renamed_students(*before, manifest, book);
  }
  if (folder.manifest()) {
    ledger.add_sources(*folder.manifest());
  }
  if (sheet) {
    SheetOutcome outcome = sheet_action(*sheet, ClassMarks(manifest, book.actions(), ledger));
    if (!outcome.action.adds.empty() || !outcome.action.removes.empty()) {
      book.record(outcome.action);
    }
    std::cout << printable(sheet_summary(*sheet, std::move(outcome)));
  }
  manifest.marks_digest = book.digest();
  const bool had_marks = folder.manifest() && !folder.manifest()->marks_digest.empty();
  if (!manifest.by_hand.empty() || !manifest.marks_digest.empty() || had_marks) {
    const ClassMarks marks(manifest, book.actions(), std::move(ledger));
    marks.ledger().write(folder.path());
    rescore(folder, marks, graded);
  }
  note_grades_above_maximum(manifest);
}

void update_grades(const fs::path& results) {
  if (is_up_to_date(results)) {
    return;
  }
  ResultsFolder folder(results, ResultsFolder::Use::update);
  GradedClass graded = {*folder.manifest()};
  take_in_marks(folder, graded);
  folder.finish(graded.manifest, std::move(graded.summaries));
}

std::string unfinished_grades(const ClassManifest& manifest) {
  std::string lines;
  for (const Concern cause : unfinished_causes) {
    std::vector<std::string> names;
    for (const Attention& note : manifest.attention) {
      if (note.cause == cause) {
        names.push_back(note.who);
      }
    }
    if (!names.empty()) {
      lines += fmt::format("  {} ({}): {}\n", heading_of(cause), names.size(), short_list(names));
    }
  }
  return lines;
}

std::string above_maximum_warnings(const ClassManifest& manifest) {
  std::string lines;
  for (const Attention& note : manifest.attention) {
    if (note.cause == Concern::above_maximum) {
      lines += fmt::format("Warning: {}: {}\n", note.who, note.detail);
    }
  }
  return lines.empty() ? ""
                       : lines +
                             "For points that are part of the maximum, add a [[check]] with "
                             "by_hand = true. For a bonus, use extra_credit.\n";
}

}  // namespace gradekit
