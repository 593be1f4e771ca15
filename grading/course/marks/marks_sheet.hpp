#pragma once

// Marks in a spreadsheet: `export --to marks` and `grade --marks`.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/classroom/results_folder.hpp"
#include "grading/course/marks/class_marks.hpp"

namespace gradekit {

/// One row for each submission and each check that can be marked in it, as CSV.
std::string blank_marks_sheet(const ResultsFolder& folder);
/// But for the serial number that ends each row.
bool is_same_sheet(const std::string& left, const std::string& right);

struct SheetRow {
  std::size_t line = 0;
  std::string submission;
  std::string check;
  std::optional<double> points;
  std::string comment;
  std::string version;  ///< Of the submission that the blank sheet was made for. May be empty
  std::string stamp;    ///< Of the marks that there were then. May be empty
};

SheetRow blank_row(const Student& student, const std::string& check, const ClassMarks& marks);

struct MarksSheet {
  std::string name;
  std::string path;            ///< Absolute. It tells a corrected sheet from another
  std::vector<SheetRow> rows;  ///< Blank ones too, which may withdraw a comment
};

/// Refuses the whole sheet, with an Error that lists the rows at fault.
MarksSheet parse_marks_sheet(std::string_view bytes, const std::string& name, const ClassPlan& plan,
                             const std::vector<HandCheck>& checks, std::string_view encoding = "");

struct SheetOutcome {
  enum class Row {
    taken,
    unchanged,
    outdated,  ///< It was taken before, and its score has been changed since
  };

  Action action;  ///< To record, if it changes anything
  std::map<Row, std::vector<std::string>> rows;
};

/// A row that was taken before is passed over, so an old sheet never undoes later marking.
SheetOutcome sheet_action(const MarksSheet& sheet, const ClassMarks& marks);
std::string sheet_summary(const MarksSheet& sheet, SheetOutcome outcome);

}  // namespace gradekit
