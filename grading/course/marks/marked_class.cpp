#include "grading/course/marks/marked_class.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grading/course/marks/mark_book.hpp"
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
                     const Marks& marks) {
  // An override is the last word on a grade.
  if (student.adjustments.override) {
    return;
  }
  std::map<Concern, std::vector<std::string>> details;
  std::vector<std::string> pending;
  for (const HandCheck& check : manifest.by_hand) {
    const MarkStanding standing = standing_in(check, marks, student.submission_digest);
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
      details[standing.counts() ? Concern::outdated_marks : Concern::conflicting_marks].push_back(
          check.id + ": " + standing.why);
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

void note_unused(ClassManifest& manifest, const std::map<std::string, Marks>& live) {
  std::map<std::string, std::string> reasons;
  for (const auto& [owner, marks] : live) {
    for (const Mark* mark : marks) {
      if (owner.empty()) {
        reasons[mark->student] = "They have no submission in the class now.";
      } else if (!mark->check.empty() &&
                 std::ranges::count(manifest.by_hand, mark->check, &HandCheck::id) == 0) {
        reasons[mark->student] = fmt::format("No check '{}' is marked by hand now.", mark->check);
      }
    }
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
    if (student.grade.score.value_or(0) > manifest.max_score && !student.adjustments.override &&
        std::ranges::any_of(student.adjustments.additions, lifts)) {
      manifest.attention.push_back(
          {Concern::above_maximum, student.sender.id,
           fmt::format("[[manual]] points lift the grade to {}, above the maximum of {}.",
                       format_points(*student.grade.score), format_points(manifest.max_score))});
    }
  }
}

void rescore(const ResultsFolder& folder, const MarkBook& book, GradedClass& graded) {
  ClassManifest& manifest = graded.manifest;
  auto live = book.live_marks(Owners(manifest.students));
  graded.summaries.clear();
  for (Student& student : manifest.students) {
    if (student.submission.empty()) {
      continue;
    }
    const Marks& marks = live[student.submission];
    Result result = folder.read_result(student.sender.id);
    apply_marks(result, manifest.by_hand, marks, student.adjustments);
    graded.summaries.push_back(folder.store(result));
    student.grade = grade_of(result);
    note_unfinished(manifest, student, result, marks);
  }
  if (manifest.shard.count == 1) {
    note_unused(manifest, live);
  }
}

}  // namespace

void take_in_marks(const ResultsFolder& folder, GradedClass& graded) {
  ClassManifest& manifest = graded.manifest;
  std::erase_if(manifest.attention, [](const Attention& note) {
    return is_unfinished(note) || note.cause == Concern::unused_marks ||
           note.cause == Concern::above_maximum;
  });
  const MarkBook book(folder.path(), manifest.assignment);
  manifest.marks_digest = book.digest();
  const bool had_marks = folder.manifest() && !folder.manifest()->marks_digest.empty();
  if (!manifest.by_hand.empty() || !manifest.marks_digest.empty() || had_marks) {
    rescore(folder, book, graded);
  }
  note_grades_above_maximum(manifest);
}

void update_grades(const fs::path& results) {
  // A folder that is up to date need not be writable.
  if (const ResultsFolder folder(results, ResultsFolder::Use::read);
      MarkBook(results, folder.manifest()->assignment).digest() ==
      folder.manifest()->marks_digest) {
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

std::string manual_points_warnings(const ClassManifest& manifest) {
  std::string lines;
  for (const Attention& note : manifest.attention) {
    if (note.cause == Concern::above_maximum) {
      lines += fmt::format("Warning: {}: {}\n", note.who, note.detail);
    }
  }
  return lines.empty() ? ""
                       : lines +
                             "For points that are part of the maximum, add a [[check]] with "
                             "by_hand = true. For a bonus, set extra_credit = true.\n";
}

}  // namespace gradekit
