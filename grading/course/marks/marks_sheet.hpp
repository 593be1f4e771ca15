#pragma once

// Marks in a spreadsheet: `export --to marks` and `grade --marks`.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/classroom/results_folder.hpp"

namespace gradekit {

/// One row for each submission and each check that can be marked in it, as CSV.
std::string blank_marks_sheet(const ResultsFolder& folder);

struct SheetRow {
  std::size_t line = 0;
  std::string submission;
  std::string check;
  std::optional<double> points;
  std::string comment;
  std::string version;  ///< Of the submission that the blank sheet was made for. May be empty
};

struct MarksSheet {
  std::string name;
  std::vector<SheetRow> rows;  ///< Those that are filled in
};

/// Refuses the whole sheet, with an Error that lists the rows at fault.
MarksSheet parse_marks_sheet(std::string_view bytes, const std::string& name, const ClassPlan& plan,
                             const std::vector<HandCheck>& checks, std::string_view encoding = "");

/// Records the rows of the manifest's students as one action, and returns what to say about it. A
/// row that was recorded before is passed over, so an old sheet never undoes later marking.
std::string record_marks_sheet(const MarksSheet& sheet, const ClassManifest& manifest,
                               const fs::path& results);

}  // namespace gradekit
