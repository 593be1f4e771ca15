#include "grading/course/term/term_gradebook.hpp"

#include <algorithm>
#include <iostream>

#include "grading/course/classroom/doubts.hpp"
#include "grading/course/export/grade_column.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct TermColumn {
  const TermAssignment* assignment;
  ResultsFolder folder;
};

// A download may have told the platform's ids, where the roster does not.
Roster sheet_of_term(const TermRecord& term, const std::vector<TermColumn>& columns,
                     const std::string& platform) {
  std::vector<Identity> identities;
  std::ranges::transform(term.students, std::back_inserter(identities), &TermStudent::identity);
  for (const auto& [assignment, folder] : columns) {
    std::map<std::string, std::size_t> places;
    for (const auto& [place, cell] : assignment->cells) {
      places[cell.student] = place;
    }
    for (const Student& student : folder.manifest()->students) {
      for (const auto& [kind, value] : student.identity.keys) {
        if (kind != "moodle" && places.contains(student.sender.id)) {
          identities[places[student.sender.id]].add(kind, value);
        }
      }
    }
  }
  return sheet_of_class(identities, platform);
}

// The name in the course goes first, since two of its assignments may have one title.
std::optional<std::string> title_for(const TermColumn& column, const std::vector<TermColumn>& all,
                                     const Roster& sheet, const std::string& platform) {
  const TermAssignment& assignment = *column.assignment;
  const ClassManifest& manifest = *column.folder.manifest();
  const auto is_in_sheet = [&](const std::string& title) {
    return choose_column(sheet, layout_of(sheet, platform), manifest,
                         {.platform = platform, .column = title, .new_column = true})
        .has_value();
  };
  if (!assignment.column.empty()) {
    return assignment.column;
  }
  if (is_in_sheet(assignment.name)) {
    return assignment.name;
  }
  const bool shares_title = std::ranges::count(all, manifest.title, [](const TermColumn& other) {
                              return other.folder.manifest()->title;
                            }) > 1;
  if (assignment.usual.retake && (shares_title || !is_in_sheet(""))) {
    return std::nullopt;
  }
  return shares_title ? assignment.name : "";
}

}  // namespace

void vet_term_assignment(const TermAssignment& assignment, Unfinished unfinished) {
  if (assignment.error.empty()) {
    return;
  }
  if (unfinished == Unfinished::refuse) {
    throw Error(
        "the term is incomplete, since {} is not up to date: {}\nRun 'gradekit term' again, or add "
        "--unfinished to export the grades as they stand.",
        assignment.name, assignment.error);
  }
  std::cerr << printable(
      fmt::format("{} is not up to date: {}\n", assignment.name, assignment.error));
}

Gradebook fill_term_gradebook(const TermFolder& folder, const TermRecord& term,
                              std::optional<Roster> sheet, const GradebookOptions& options,
                              Unfinished unfinished) {
  if (sheet && sheet->worksheet) {
    throw Error(
        "{} is one assignment's worksheet: pass the export of Moodle's gradebook as --sheet",
        sheet->name);
  }
  std::vector<TermColumn> columns;
  std::vector<std::string> remarks;
  for (const TermAssignment& assignment : term.assignments) {
    vet_term_assignment(assignment, unfinished);
    if (assignment.error.empty() && std::ranges::any_of(assignment.cells, [](const auto& cell) {
          return cell.second.total.has_value();
        })) {
      columns.push_back(
          {&assignment, ResultsFolder(folder.path() / assignment.name, ResultsFolder::Use::read)});
    } else {
      remarks.push_back(assignment.name + " is left out, since it is not graded.");
    }
  }
  if (!sheet) {
    sheet = sheet_of_term(term, columns, options.platform);
  }
  require_platforms_sheet(*sheet, options.platform);
  std::vector<Gradebook> books;
  for (const TermColumn& column : columns) {
    const std::string& name = column.assignment->name;
    try {
      const auto title = title_for(column, columns, *sheet, options.platform);
      if (!title) {
        continue;
      }
      column.folder.require_results_intact();
      vet_grades(column.folder, unfinished);
      hold_doubtful_grades(*column.folder.manifest(), column.folder.path(),
                           unfinished == Unfinished::allow);
      GradebookOptions own = options;
      own.column = *title;
      own.out_of = column.assignment->out_of;
      Gradebook book = fill_gradebook(*column.folder.manifest(), sheet, own);
      if (std::ranges::count(books, book.column, &Gradebook::column) > 0) {
        throw Error("another assignment fills the column '{}' too", book.column);
      }
      for (const std::string& remark : book.remarks) {
        remarks.push_back(name + ": " + remark);
      }
      books.push_back(std::move(book));
    } catch (const Error& error) {
      throw Error(
          "{}: {}\nFor a term, an [[assignment]] has 'column' and 'out_of' in place of --column "
          "and --out-of.",
          name, error.what());
    }
  }
  if (books.empty()) {
    throw Error("no assignment of {} has a grade", folder.path().string());
  }
  Gradebook joined = join_gradebooks(books, *sheet, options.platform);
  joined.remarks.insert(joined.remarks.begin(), remarks.begin(), remarks.end());
  return joined;
}

}  // namespace gradekit
