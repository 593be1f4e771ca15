#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "grading/course/roster/csv.hpp"

namespace gradekit {

struct SpreadsheetRow {
  std::size_t line = 0;  ///< Where it starts, from 1
  Cells cells;
};

struct Spreadsheet {
  char separator = ',';
  std::vector<SpreadsheetRow> rows;  ///< Without the empty ones
  std::vector<std::string> notes;    ///< What was assumed in reading it, for the instructor to see
};

/// Reads a sheet as platforms and spreadsheets save it: .xlsx, or text with commas, semicolons,
/// tabs or bars. Cells stay text. `encoding` is the value of --encoding, which may be empty. An
/// unclosed quote and a sheet past the limits are Errors, in which the file is called `name`.
Spreadsheet parse_spreadsheet(std::string_view bytes, const std::string& name,
                              std::string_view encoding = "");

/// On standard error.
void print_notes(const std::vector<std::string>& notes);

}  // namespace gradekit
