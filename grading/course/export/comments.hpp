#pragma once

#include <map>
#include <optional>
#include <string>

#include "grading/course/export/sheet_layout.hpp"

namespace gradekit {

/// The cells in which a report goes back with its grade: the one of Moodle's worksheet, or the four
/// that Blackboard wants after the grade.
class CommentColumns {
public:
  /// Throws an Error if this platform or sheet takes no comments.
  CommentColumns(const Roster& sheet, const std::string& platform,
                 const std::optional<GradeColumn>& grade);

  const Cells& header() const { return m_header; }
  /// What the instructor wrote stays, and `report` replaces any that gradekit put after it. With an
  /// empty report the cells stay as they were.
  Cells cells(const RosterRow& row, const std::string& report) const;

private:
  Cells m_header;
  std::map<std::string, std::size_t> m_places;  ///< Of those that the sheet has, by title
};

}  // namespace gradekit
