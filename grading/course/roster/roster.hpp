#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/course/roster/identity.hpp"
#include "grading/course/roster/spreadsheet.hpp"
#include "grading/course/roster/submission_record.hpp"
#include "grading/course/roster/worksheet.hpp"

namespace gradekit {

struct RosterRow {
  std::size_t line = 0;
  Cells cells;  ///< As they were written, and as many as the header has
  Identity identity;
  std::string team;  ///< Those with the same team are partners
  /// The names of groups and repositories. Their members are partners only if a submission bears
  /// one.
  std::vector<std::string> groups;
  SubmissionRecord record;
  bool is_staff = false;  ///< No submission is expected of them
};

/// A list of students: a platform's exported gradebook, or a sheet of the instructor's own.
struct Roster {
  std::string name;  ///< Of the file, for messages
  char separator = ',';
  Cells header;
  /// For each column: a Key's kind, "name", "first", "last", "team", "group", "repository", or
  /// empty.
  std::vector<std::string> roles;
  Cells points_possible;  ///< Canvas's row of that name, if there is one
  std::vector<RosterRow> rows;
  std::vector<SpreadsheetRow> skipped;   ///< Below the header, and taken for nobody
  std::optional<std::size_t> submitted;  ///< The column with the times of submission
  std::optional<Worksheet> worksheet;    ///< If it is Moodle's
  std::vector<std::string> notes;        ///< See Spreadsheet

  /// By its title, whatever the case, spaces and punctuation.
  std::optional<std::size_t> column(std::string_view title) const;
};

/// Throws an Error, with the line, for a sheet that has no known header or a doubtful row.
Roster parse_roster(std::string_view bytes, const std::string& name,
                    std::string_view encoding = "");

}  // namespace gradekit
