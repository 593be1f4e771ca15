#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

using Cells = std::vector<std::string>;

struct CsvRow {
  std::size_t line = 0;  ///< Where it starts, from 1
  Cells cells;
};

struct Csv {
  char separator = ',';
  std::vector<CsvRow> rows;        ///< Without the empty ones
  std::vector<std::string> notes;  ///< What was assumed in reading it, for the instructor to see
};

/// Reads a sheet as platforms and spreadsheets save it: .xlsx, or text with commas, semicolons,
/// tabs or bars. Cells stay text. `encoding` is the value of --encoding, which may be empty. An
/// unclosed quote and a sheet past the limits are Errors, in which the file is called `name`.
Csv parse_csv(std::string_view bytes, const std::string& name, std::string_view encoding = "");

/// On standard error.
void print_notes(const std::vector<std::string>& notes);

/// One line, with its newline. Each cell goes through `guarded_cell`.
std::string csv_line(const Cells& cells, char separator = ',');
/// The same for cells that must stay as they are.
std::string unguarded_csv_line(const Cells& cells, char separator = ',');
/// Printable, and with an apostrophe in front if a spreadsheet would run it as a formula.
std::string guarded_cell(const std::string& cell);
/// Without that apostrophe, for a sheet of our own that comes back.
std::string unguarded_cell(std::string_view cell);

/// A cell such as "12.5" or "12,5".
std::optional<double> parse_number(std::string_view cell);

}  // namespace gradekit
