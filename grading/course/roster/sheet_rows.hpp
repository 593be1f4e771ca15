#pragma once

#include <string>
#include <utility>
#include <vector>

#include "grading/course/roster/spreadsheet.hpp"

namespace gradekit {

/// docs/policy.md lists them.
namespace sheet_limit {
constexpr std::size_t bytes = 32 << 20;
constexpr std::size_t rows = 200'000;
constexpr std::size_t columns = 5'000;
constexpr std::size_t cells = 5'000'000;  ///< The rows times the widest of them
}  // namespace sheet_limit

[[noreturn]] void refuse_large_sheet(const std::string& name);

/// Gathers the rows that are not empty, and throws an Error as soon as they pass a limit.
class SheetRows {
public:
  explicit SheetRows(std::string name) : m_name(std::move(name)) {}

  void set_cell(std::size_t column, std::string text);
  void end_row(std::size_t line);
  std::vector<SpreadsheetRow> take() { return std::move(m_rows); }

private:
  std::string m_name;
  std::vector<SpreadsheetRow> m_rows;
  Cells m_cells;
  std::size_t m_widest = 0;
  std::size_t m_bytes = 0;
};

}  // namespace gradekit
