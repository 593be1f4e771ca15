#include "grading/course/roster/csv.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view separators = "\t;,|";

class Reader {
public:
  Reader(std::string_view text, char separator) : m_text(text), m_separator(separator) {}

  std::vector<CsvRow> rows() {
    std::vector<CsvRow> rows;
    while (!m_text.empty()) {
      CsvRow row = {m_line, {cell()}};
      while (skip(m_separator)) {
        row.cells.push_back(cell());
      }
      m_line += skip('\n') ? 1 : 0;
      if (std::ranges::any_of(row.cells, [](const auto& cell) { return !trim(cell).empty(); })) {
        rows.push_back(std::move(row));
      }
    }
    return rows;
  }

  /// The line of the first quote that does not close at the end of a cell, or 0.
  std::size_t broken_quote() const { return m_broken_quote; }

private:
  bool skip(char letter) {
    const bool found = m_text.starts_with(letter);
    m_text.remove_prefix(found ? 1 : 0);
    return found;
  }

  std::string_view rest_of_cell() {
    const char ends[] = {m_separator, '\n'};
    const std::string_view rest = m_text.substr(0, m_text.find_first_of(ends, 0, sizeof ends));
    m_text.remove_prefix(rest.size());
    return rest;
  }

  std::string cell() {
    const std::size_t start = m_text.find_first_not_of(' ');
    if (start == std::string_view::npos || m_text[start] != '"') {
      return std::string(rest_of_cell());
    }
    m_text.remove_prefix(start + 1);
    const std::size_t first_line = m_line;
    std::string cell;
    bool closed = false;
    while (!closed && !m_text.empty()) {
      closed = skip('"') && !m_text.starts_with('"');
      if (!closed) {
        m_line += m_text.front() == '\n' ? 1 : 0;
        cell += m_text.front();
        m_text.remove_prefix(1);
      }
    }
    // Text may follow the closing quote, as in `"Mo" Mock`, unless the quote spans whole rows.
    const std::string_view rest = rest_of_cell();
    const bool has_rest = !trim(rest).empty();
    if (m_broken_quote == 0 && (!closed || (has_rest && m_line != first_line))) {
      m_broken_quote = first_line;
    }
    return has_rest ? '"' + cell + '"' + std::string(rest) : cell;
  }

  std::string_view m_text;
  char m_separator;
  std::size_t m_line = 1;
  std::size_t m_broken_quote = 0;
};

// The right separator cuts the largest share of the rows into the same number of cells.
char find_separator(std::string_view text) {
  char best = ',';
  std::pair<double, std::size_t> best_fit = {0, 0};
  for (const char separator : separators) {
    const auto rows = Reader(text, separator).rows();
    std::map<std::size_t, double> rows_by_width;
    for (const CsvRow& row : rows) {
      const std::size_t width = row.cells.size();
      const std::pair fit = {++rows_by_width[width] / static_cast<double>(rows.size()), width};
      if (width > 1 && fit > best_fit) {
        best_fit = fit;
        best = separator;
      }
    }
  }
  return best;
}

bool is_formula(std::string_view cell) {
  const std::string_view text = trim(cell);
  return cell.starts_with('\t') ||
         (text.size() > 1 && contains("=+-@", text.substr(0, 1)) && !parse_number(text));
}

}  // namespace

Csv parse_csv(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw Error("{} is a workbook or an archive: save the sheet as CSV", name);
  }
  std::string text = replace_all(decode_text(bytes).text, "\r", "\n");
  // Some programs end a file with a zero.
  if (text.find('\0') < text.find_last_not_of('\0')) {
    throw Error("{} is binary data or UTF-16 with no byte order mark: save it as UTF-8", name);
  }
  char separator = 0;
  // Excel's way to name the separator.
  if (text.starts_with("sep=") && text.find('\n') == 5) {
    separator = text[4];
    text.erase(0, 5);
  } else {
    separator = find_separator(text);
  }
  Reader reader(text, separator);
  Csv csv = {separator, reader.rows()};
  if (reader.broken_quote() != 0) {
    throw Error("{}:{}: a quotation mark opens a cell and does not close it", name,
                reader.broken_quote());
  }
  return csv;
}

std::string csv_line(const Cells& cells, char separator) {
  Cells written;
  for (const std::string& cell : cells) {
    const std::string text = (is_formula(cell) ? "'" : "") + printable(cell);
    // Any separator is quoted, since a spreadsheet may split at another than ours.
    const bool quoted = text.find_first_of("\t;,\"\n") != std::string::npos ||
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
