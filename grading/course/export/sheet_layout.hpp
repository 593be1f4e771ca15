#pragma once

// What each platform wants of an uploaded sheet.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/roster/roster.hpp"

namespace gradekit {

struct GradeColumn {
  std::size_t place = 0;
  std::string title;                           ///< Without the platform's additions
  std::optional<std::string> written_maximum;  ///< Nothing if the sheet has no place for one
  std::optional<double> maximum;
};

struct SheetLayout {
  std::vector<std::size_t> kept;  ///< The columns that go back with the grade
  std::vector<GradeColumn> grades;
  bool has_prefixes = false;      ///< A title may start with a kind of activity: "Quiz: "
  std::string new_header_suffix;  ///< After the title of a column that is not in the sheet
  std::string new_column_remark;
  bool is_worksheet = false;  ///< Moodle's: it has one grade column, which is among `kept`
  /// The columns by which the platform finds a student, if the sheet lacks them: "ID and Section".
  std::string missing;
};

SheetLayout layout_of(const Roster& sheet, const std::string& platform);

/// Nothing unless the roster came from this platform.
std::optional<Roster> roster_as_sheet(Roster roster, const std::string& platform);

/// A sheet of the platform's with these students, for when the instructor has none. Those whose id
/// is unknown are left out.
Roster blank_sheet(const std::vector<Identity>& students, const std::string& platform);

}  // namespace gradekit
