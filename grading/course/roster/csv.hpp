#pragma once

// Writing CSV, and reading the cells of a sheet.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

using Cells = std::vector<std::string>;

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
