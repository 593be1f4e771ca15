#include "grading/course/roster/sheet_rows.hpp"

#include <algorithm>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

void refuse_large_sheet(const std::string& name) {
  throw Error("{} is too large: a sheet may have {} rows, {} columns, {} cells and {} MB", name,
              sheet_limit::rows, sheet_limit::columns, sheet_limit::cells,
              sheet_limit::bytes >> 20);
}

void SheetRows::set_cell(std::size_t column, std::string text) {
  // A spreadsheet may save thousands of empty columns that were once formatted.
  if (column >= sheet_limit::columns && text.empty()) {
    return;
  }
  m_bytes += text.size();
  if (column >= sheet_limit::columns || m_bytes > sheet_limit::bytes) {
    refuse_large_sheet(m_name);
  }
  m_cells.resize(std::max(m_cells.size(), column + 1));
  m_cells[column] = std::move(text);
}

void SheetRows::end_row(std::size_t line) {
  if (std::ranges::any_of(m_cells, [](const auto& cell) { return !trim(cell).empty(); })) {
    m_widest = std::max(m_widest, m_cells.size());
    m_rows.push_back({line, m_cells});
  }
  m_cells.clear();
  if (m_rows.size() > sheet_limit::rows || m_rows.size() * m_widest > sheet_limit::cells) {
    refuse_large_sheet(m_name);
  }
}

}  // namespace gradekit
