#include "grading/course/term/term_export.hpp"

#include <algorithm>
#include <iostream>

#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/export/grade_column.hpp"
#include "grading/course/export/gradebook.hpp"
#include "grading/course/export/sheet_layout.hpp"
#include "grading/course/marks/marked_class.hpp"
#include "grading/course/term/term_folder.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* double_charge_warning =
    "These grades have their late days and penalties in them. Turn off the platform's own late "
    "policy for these columns, or it will charge twice.";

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

// A retake gets a column only if the sheet has one or the course names one.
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
      vet_grades(column.folder, unfinished);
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

Product term_product(const ExportOptions& options) {
  if (!options.is_gradebook() || !(options.column + options.out_of).empty() || options.comments) {
    throw Error(
        "a term exports only a gradebook, with no --column, --out-of or --comments. For the rest, "
        "export from one assignment's folder within {}",
        options.folder);
  }
  const TermFolder folder(options.folder);
  const TermRecord term = folder.refresh();
  const std::string encoding = options.encoding.empty() ? term.encoding : options.encoding;
  std::optional<Roster> sheet =
      options.sheet.empty() ? parse_roster(read_file(folder.roster_copy()), term.roster, encoding)
                            : parse_roster(read_file(options.sheet), options.sheet, encoding);
  options.refuse_to_overwrite(
      {sheet->name, folder.path() / "term.csv", folder.path() / "term.json"});
  if (options.sheet.empty()) {
    sheet = sheet->worksheet ? std::nullopt : roster_as_sheet(*sheet, options.target);
  }
  const GradebookOptions wanted = {.platform = options.target,
                                   .points = options.points.empty() ? "total" : options.points,
                                   .new_column = options.new_column};
  Gradebook book = fill_term_gradebook(folder, term, sheet, wanted, options.if_unfinished());
  book.remarks.emplace_back(double_charge_warning);
  return {options.target + ".csv", book.csv,
          fmt::format("{} to the columns '{}' of", count_of(book.filled, "grade"), book.column),
          book.remarks};
}

// New marks in any assignment of a term can change the ledger. Returns whether it is in one.
bool refresh_term_of(const ExportOptions& options) {
  const fs::path path = resolved(options.folder);
  if (!TermFolder::is_one(path.parent_path())) {
    return false;
  }
  const TermRecord term = TermFolder(path.parent_path()).refresh();
  for (const TermAssignment& assignment : term.assignments) {
    if (assignment.name == path.filename()) {
      vet_term_assignment(assignment, options.if_unfinished());
      return true;
    }
  }
  return false;
}

}  // namespace

Product make_export(const ExportOptions& options) {
  if (TermFolder::is_one(options.folder)) {
    return term_product(options);
  }
  update_grades(options.folder);
  const bool is_in_term = options.has_grades() && refresh_term_of(options);
  Product product = class_product(options);
  if (is_in_term && options.is_gradebook()) {
    product.remarks.emplace_back(double_charge_warning);
  }
  return product;
}

}  // namespace gradekit
