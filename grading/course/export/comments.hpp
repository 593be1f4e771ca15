#pragma once

#include <map>
#include <optional>
#include <string>

#include "grading/course/export/sheet_layout.hpp"

namespace gradekit {

struct CommentCells {
  Cells cells;
  bool is_same_report = false;    ///< The platform has this report already
  bool loses_formatting = false;  ///< The teacher's own comment goes back as plain text
  bool is_unfenced = false;       ///< See CommentParts
};

/// The cells in which a report goes back with its grade: the one of Moodle's worksheet, or the four
/// that Blackboard wants after the grade.
class CommentColumns {
public:
  /// Throws an Error if this platform or sheet takes no comments. `title` is the assignment's.
  CommentColumns(const Roster& sheet, const std::string& platform,
                 const std::optional<GradeColumn>& grade, std::string title);

  const Cells& header() const { return m_header; }
  /// What the teacher wrote stays, and `report`, which may be empty, replaces any earlier one. It
  /// throws an Error if the row may have comments that the sheet does not show.
  CommentCells cells(const RosterRow& row, const std::string& report) const;

private:
  CommentCells moodle_cells(const std::string& comment, const std::string& report) const;

  std::string m_title;
  std::string m_sheet_name;
  std::optional<GradeColumn> m_grade;
  Cells m_header;
  std::map<std::string, std::size_t> m_places;  ///< Of those that the sheet has, by title
};

}  // namespace gradekit
