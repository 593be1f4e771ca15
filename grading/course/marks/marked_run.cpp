#include "grading/course/marks/marked_run.hpp"

#include <iostream>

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

}  // namespace

bool finish_with_marks(ResultsFolder& folder, GradedClass graded, const std::string& headline,
                       const std::optional<MarksSheet>& sheet) {
  if (sheet) {
    std::cout << printable(record_marks_sheet(*sheet, graded.manifest, folder.path()));
  }
  take_in_marks(folder, graded);
  const bool is_marked = unfinished_grades(graded.manifest).empty();
  const std::string warnings = manual_points_warnings(graded.manifest);
  const bool all_graded = finish_and_summarize(folder, std::move(graded), headline);
  if (!is_marked) {
    std::cout << printable("To mark by hand: " + mark_command(folder.path())) << std::endl;
  }
  std::cerr << printable(warnings);
  return all_graded;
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

void vet_grades(const ResultsFolder& folder, Unfinished unfinished) {
  const std::string left = unfinished_grades(*folder.manifest());
  if (!left.empty() && unfinished == Unfinished::refuse) {
    throw Error(
        "some grades are unfinished, since marks by hand are pending:\n{}Mark them with '{}', or "
        "add --unfinished to export the grades as they stand.",
        left, mark_command(folder.path()));
  }
  if (!left.empty()) {
    std::cerr << printable("These grades are unfinished. What is not marked counts as 0:\n" + left);
  }
  std::cerr << printable(manual_points_warnings(*folder.manifest()));
}

}  // namespace gradekit
