#pragma once

#include "grading/course/roster/spreadsheet.hpp"

namespace gradekit {

/// The first visible sheet of an .xlsx workbook. A number is written in full, with the leading
/// zeros of its format, and a date as "2031-02-03 16:05:00". A formula gives its stored value.
Spreadsheet parse_workbook(std::string_view bytes, const std::string& name);

}  // namespace gradekit
