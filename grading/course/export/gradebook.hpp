#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/class_manifest.hpp"
#include "grading/course/roster/roster.hpp"

namespace gradekit {

struct GradebookOptions {
  std::string platform;          ///< "canvas", "moodle", "blackboard" or "brightspace"
  std::string column;            ///< Its title. Empty: the assignment's title or name
  std::string points = "total";  ///< Or "score" or "extra-credit"
  std::optional<double> out_of;  ///< What full marks are scaled to
  bool new_column = false;       ///< Even if the title is nearly one that the sheet has
  /// If set, it gives the text for Moodle's or Blackboard's column of comments.
  std::function<std::string(const Student&)> comment;
  std::optional<Roster> roster;  ///< The one that the class was graded with
};

struct Gradebook {
  std::string csv;
  std::string column;
  std::size_t filled = 0;
  std::vector<std::string> remarks;           ///< What the instructor should know before uploading
  std::optional<std::size_t> place;           ///< Of the column in the sheet, unless it is new
  std::string possible;                       ///< For Canvas's row of maxima
  std::map<std::size_t, std::string> grades;  ///< By place among the sheet's rows
};

/// Fills in the sheet that the platform exported, or makes one if the students' ids allow it. It
/// keeps only the rows that get a grade, and the columns that the platform needs to place it, so an
/// upload touches nothing else. What would put a wrong grade in the book, such as a column with
/// another maximum, is an Error.
Gradebook fill_gradebook(const ClassManifest& manifest, const std::optional<Roster>& sheet,
                         const GradebookOptions& options);

/// One file with the columns of several that were filled in one sheet. A cell that gets no grade
/// keeps what the sheet has.
Gradebook join_gradebooks(const std::vector<Gradebook>& books, const Roster& sheet,
                          const std::string& platform);

/// These two throw an Error if the platform could not tell the students by the sheet.
void require_platforms_sheet(const Roster& sheet, const std::string& platform);
Roster sheet_of_class(const std::vector<Identity>& students, const std::string& platform);

}  // namespace gradekit
