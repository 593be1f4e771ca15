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
  std::vector<CsvRow> rows;  ///< Without the empty ones
};

/// Reads a sheet as platforms and spreadsheets save it: any encoding that decode_text takes, and
/// commas, semicolons, tabs or bars. Cells stay text. An unclosed quote is an Error, in which the
/// file is called `name`.
Csv parse_csv(std::string_view bytes, const std::string& name);

/// One line, with its newline. A cell that a spreadsheet would run as a formula gets an apostrophe
/// in front.
std::string csv_line(const Cells& cells, char separator = ',');

/// A cell such as "12.5" or "12,5".
std::optional<double> parse_number(std::string_view cell);

}  // namespace gradekit
