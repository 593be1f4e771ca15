#include "grading/course/export/comments.hpp"

#include <algorithm>

#include "grading/course/export/comment_text.hpp"
#include "grading/report/html.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string without_spaces(std::string text) {
  std::erase_if(text,
                [](char letter) { return letter == ' ' || letter == '\n' || letter == '\r'; });
  return text;
}

// Blackboard's "smart text" is HTML only if it has tags.
std::string as_html(const std::string& comment, const std::string& format) {
  const bool has_tags = contains(comment, "</") || contains(comment, "<br");
  return format == "HTML" || (format != "PLAIN_TEXT" && has_tags)
             ? comment
             : replace_all(escape_markup(replace_all(comment, "\r", "")), "\n", "<br>");
}

}  // namespace

CommentColumns::CommentColumns(const Roster& sheet, const std::string& platform,
                               const std::optional<GradeColumn>& grade, std::string title)
    : m_title(std::move(title)), m_sheet_name(sheet.name), m_grade(grade) {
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

CommentCells CommentColumns::moodle_cells(const std::string& comment,
                                          const std::string& report) const {
  const CommentParts parts = split_flattened_comment(comment, m_title, report);
  const std::string before = paragraphs_of(parts.before);
  const std::string after = paragraphs_of(parts.after);
  return {.cells = {before + fenced_report(report) + after},
          .is_same_report = without_spaces(parts.report) == without_spaces(printable(report)),
          .loses_formatting = !before.empty() || !after.empty(),
          .is_unfenced = parts.is_unfenced};
}

CommentCells CommentColumns::cells(const RosterRow& row, const std::string& report) const {
  Cells cells;
  for (const std::string& title : m_header) {
    cells.push_back(m_places.contains(title) ? row.cells[m_places.at(title)] : "");
  }
  if (cells.size() == 1) {
    return moodle_cells(cells[0], report);
  }
  if (m_places.empty() && m_grade && parse_number(row.cells[m_grade->place])) {
    throw Error(
        "{} has grades in this column but not their comments, which an upload would erase. "
        "Download the column again, with Include Comments",
        m_sheet_name);
  }
  if (report.empty()) {
    return {cells};
  }
  const CommentParts parts = split_html_comment(as_html(cells[2], cells[3]));
  cells[2] = parts.before + fenced_report(report) + parts.after;
  cells[3] = "HTML";
  return {.cells = cells, .is_unfenced = parts.is_unfenced};
}

}  // namespace gradekit
