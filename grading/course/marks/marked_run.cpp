#include "grading/course/marks/marked_run.hpp"

#include <algorithm>
#include <iostream>

#include "grading/course/classroom/doubts.hpp"
#include "grading/course/classroom/run_summary.hpp"
#include "grading/course/marks/mark_book.hpp"
#include "grading/course/marks/marked_class.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string mark_command(const fs::path& results) {
  return "gradekit mark " + shell_word(results.string());
}

std::size_t count_moved_from_check(const MarkMove& move, const ClassManifest& manifest,
                                   const ClassMarks& marks) {
  if (std::ranges::count(manifest.by_hand, move.from, &HandCheck::id) > 0) {
    throw Error("'{}' is still a check: rename it in assignment.toml, and grade again first",
                move.from);
  }
  if (std::ranges::count(manifest.by_hand, move.to, &HandCheck::id) == 0) {
    throw Error("no check '{}' is marked by hand", move.to);
  }
  std::set<std::string> ids;
  for (const Student& student : manifest.students) {
    for (const Mark* mark : marks.history_of(student.submission).live()) {
      if (mark->check == move.from) {
        ids.insert(mark->id);
      }
    }
  }
  if (ids.empty()) {
    throw Error("there are no marks on a check '{}' to move", move.from);
  }
  return ids.size();
}

// It also turns the students' ids into those of their submissions.
std::size_t count_moved_from_student(MarkMove& move, const ClassMarks& marks) {
  const Student* heir = marks.owners().of({move.to, move.to});
  if (heir == nullptr) {
    throw Error("no student '{}' has a submission in the class", move.to);
  }
  Marks moved = marks.history_of("").live();
  std::erase_if(moved, [&](const Mark* mark) {
    return mark->owner.submission != move.from && mark->owner.student != move.from;
  });
  if (moved.empty()) {
    throw Error("'{}' has no marks that belong to nobody: the class page lists those who have",
                move.from);
  }
  move.from = moved.front()->owner.submission;
  move.to = heir->submission;
  return moved.size();
}

}  // namespace

bool finish_marked(ResultsFolder& folder, GradedClass& graded, const std::string& headline) {
  const bool all_graded = finish_and_summarize(folder, graded, headline);
  if (!unfinished_grades(graded.manifest).empty()) {
    std::cout << printable("To mark by hand: " + mark_command(folder.path())) << std::endl;
  }
  std::cerr << printable(above_maximum_warnings(graded.manifest));
  return all_graded;
}

bool finish_with_marks(ResultsFolder& folder, GradedClass graded, const std::string& headline,
                       const std::optional<MarksSheet>& sheet) {
  take_in_marks(folder, graded, sheet);
  return finish_marked(folder, graded, headline);
}

std::size_t copy_marks(const std::vector<fs::path>& copies, const fs::path& results,
                       const std::string& assignment) {
  MarkBook book(results, assignment);
  std::size_t count = 0;
  for (const fs::path& copy : copies) {
    count += book.take_from(MarkBook(copy, assignment));
  }
  return count;
}

void merge_marks(const std::vector<fs::path>& copies, const fs::path& results) {
  for (const fs::path& copy : copies) {
    if (!fs::is_directory(copy / "marks") && !ResultsFolder::is_finished(copy)) {
      throw Error("{} has no folder 'marks': give a marker's copy of the results", copy.string());
    }
  }
  const std::string assignment =
      ResultsFolder(results, ResultsFolder::Use::read).manifest()->assignment;
  const std::size_t count = copy_marks(copies, results, assignment);
  update_grades(results);
  const std::string left =
      unfinished_grades(*ResultsFolder(results, ResultsFolder::Use::read).manifest());
  std::cout << printable(
      fmt::format("Took {} from the markers' copies.\n{}", count_of(count, "new action"),
                  left.empty() ? "Everything is marked.\n"
                               : left + "To see and settle them: " + mark_command(results) + '\n'));
}

void move_marks(const fs::path& results, const std::vector<MarkMove>& moves) {
  const ClassManifest manifest = *ResultsFolder(results, ResultsFolder::Use::read).manifest();
  MarkBook book(results, manifest.assignment);
  const ClassMarks marks(manifest, book.actions());
  Action action = {.by = own_user_name()};
  std::string said;
  for (MarkMove move : moves) {
    const std::size_t count = move.kind == MarkMove::Kind::check
                                  ? count_moved_from_check(move, manifest, marks)
                                  : count_moved_from_student(move, marks);
    said += fmt::format("Moved {} from {} to {}.\n", count_of(count, "mark"), move.from, move.to);
    action.moves.push_back(std::move(move));
  }
  book.record(std::move(action));
  update_grades(results);
  std::cout << printable(
      said + unfinished_grades(*ResultsFolder(results, ResultsFolder::Use::read).manifest()));
}

void vet_grades(const ResultsFolder& folder, Unfinished unfinished) {
  folder.require_results_intact();
  std::vector<std::string> refusals;
  std::string warnings;
  if (const std::string left = unfinished_grades(*folder.manifest()); !left.empty()) {
    warnings += "These grades are unfinished. What is not marked counts as 0:\n" + left;
    refusals.push_back(fmt::format(
        "some grades are unfinished, since marks by hand are pending:\n{}Mark them with '{}', or "
        "add --unfinished to export the grades as they stand.",
        left, mark_command(folder.path())));
  }
  if (const std::string doubts = doubtful_grades(*folder.manifest()); !doubts.empty()) {
    warnings += "These grades are in doubt, and nobody has reviewed them:\n" + doubts;
    refusals.push_back(fmt::format(
        "some grades are in doubt:\n{0}'{1}' says why. When you have looked, run '{1} ID...' or "
        "'{1} --all'. Or add --unfinished to export the grades as they stand.",
        doubts, review_command_for(folder.path())));
  }
  if (const auto& inputs = folder.manifest()->inputs; inputs.contains("policy")) {
    const auto now = try_read_file(inputs.at("policy"));
    if (now && now != try_read_file(folder.input_copy("policy"))) {
      warnings +=
          fmt::format("{} has changed since these grades were made. To apply it, grade again.\n",
                      inputs.at("policy"));
    }
  }
  if (!refusals.empty() && unfinished == Unfinished::refuse) {
    throw Error(join(refusals, "\nAlso, "));
  }
  std::cerr << printable(warnings + above_maximum_warnings(*folder.manifest()));
}

}  // namespace gradekit
