#include "grading/course/export/comments.hpp"

#include <algorithm>

#include "grading/report/html.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

std::string with_report(std::string comment, const std::string& report) {
  const std::string opening = "<pre class=\"gradekit\">";
  const std::string closing = "</pre>";
  const auto start = std::min(comment.find(opening), comment.size());
  const auto end = comment.find(closing, start);
  return comment.replace(start, end == std::string::npos ? end : end + closing.size() - start,
                         opening + escape_markup(report) + closing);
}

}  // namespace

CommentColumns::CommentColumns(const Roster& sheet, const std::string& platform,
                               const std::optional<GradeColumn>& grade) {
  if (platform == "blackboard") {
    m_header = {"Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"};
    for (std::size_t place = grade ? grade->place + 1 : sheet.header.size();
         place < sheet.header.size() && std::ranges::count(m_header, sheet.header[place]) > 0;
         ++place) {
      m_places[sheet.header[place]] = place;
    }
  } else if (platform != "moodle") {
    throw Error("{0} takes no comments with its grades: use --to {0}-feedback", platform);
  } else if (sheet.worksheet && sheet.worksheet->comments) {
    m_header = {sheet.header[*sheet.worksheet->comments]};
    m_places[m_header.front()] = *sheet.worksheet->comments;
  } else {
    throw Error(
        "{} lacks the column Feedback comments. Turn on that feedback type in the assignment's "
        "settings, and pass its grading worksheet as --sheet",
        sheet.name);
  }
}

Cells CommentColumns::cells(const RosterRow& row, const std::string& report) const {
  Cells cells;
  for (const std::string& title : m_header) {
    cells.push_back(m_places.contains(title) ? row.cells[m_places.at(title)] : "");
  }
  if (!report.empty() && cells.size() == 1) {
    cells[0] = with_report(cells[0], report);
  } else if (!report.empty()) {
    cells[2] = with_report(cells[2], report);
    cells[3] = "HTML";
  }
  return cells;
}

}  // namespace gradekit
