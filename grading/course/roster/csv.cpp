#include "grading/course/roster/csv.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_formula(std::string_view cell) {
  const std::string_view text = trim(cell);
  return cell.starts_with('\t') ||
         (text.size() > 1 && contains("=+-@", text.substr(0, 1)) && !parse_number(text));
}

}  // namespace

std::string guarded_cell(const std::string& cell) {
  return (is_formula(cell) ? "'" : "") + printable(cell);
}

std::string unguarded_cell(std::string_view cell) {
  const bool is_guarded = cell.size() > 1 && cell[0] == '\'' && contains("=+-@", cell.substr(1, 1));
  return std::string(cell.substr(is_guarded ? 1 : 0));
}

std::string csv_line(const Cells& cells, char separator) {
  Cells guarded;
  std::ranges::transform(cells, std::back_inserter(guarded), guarded_cell);
  return unguarded_csv_line(guarded, separator);
}

std::string unguarded_csv_line(const Cells& cells, char separator) {
  Cells written;
  for (const std::string& text : cells) {
    // Any separator is quoted, since a spreadsheet may split at another than ours.
    const bool quoted = text.find_first_of("\t;,\"\n\r") != std::string::npos ||
                        text.find(separator) != std::string::npos;
    written.push_back(quoted ? '"' + replace_all(text, "\"", "\"\"") + '"' : text);
  }
  return join(written, {&separator, 1}) + '\n';
}

std::optional<double> parse_number(std::string_view cell) {
  const std::string text = replace_all(trim(cell), ",", ".");
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

}  // namespace gradekit
