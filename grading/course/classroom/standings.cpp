#include "grading/course/classroom/standings.hpp"

#include <algorithm>

#include "grading/course/roster/spreadsheet.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

std::vector<Standing> parse_standings(std::string_view bytes, const std::string& name) {
  const Spreadsheet table = parse_spreadsheet(bytes, name);
  const auto cell = [&](const SpreadsheetRow& row, std::string_view title) {
    const Cells& header = table.rows.front().cells;
    const auto at = static_cast<std::size_t>(std::ranges::find(header, title) - header.begin());
    if (at >= header.size() || at >= row.cells.size()) {
      throw Error("{}:{}: no '{}' in these standings", name, row.line, title);
    }
    return row.cells[at];
  };
  std::vector<Standing> standings;
  for (std::size_t index = 1; index < table.rows.size(); ++index) {
    const SpreadsheetRow& row = table.rows[index];
    const auto points = parse_number(cell(row, "points"));
    if (!points) {
      throw Error("{}:{}: '{}' is no number of points", name, row.line, cell(row, "points"));
    }
    // Earlier releases wrote none, and neither does a person who adds a row.
    const Cells& header = table.rows.front().cells;
    const auto digest =
        static_cast<std::size_t>(std::ranges::find(header, "files_digest") - header.begin());
    const bool has_digest = digest < std::min(header.size(), row.cells.size());
    standings.push_back({unguarded_cell(cell(row, "id")), printable_line(cell(row, "rank")),
                         *points, has_digest ? row.cells[digest] : ""});
  }
  return standings;
}

}  // namespace gradekit
