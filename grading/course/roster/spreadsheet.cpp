#include "grading/course/roster/spreadsheet.hpp"

#include <algorithm>
#include <iostream>
#include <map>

#include "grading/course/roster/sheet_rows.hpp"
#include "grading/course/roster/workbook.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view separators = "\t;,|";
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

class Reader {
public:
  Reader(std::string_view text, char separator) : m_text(text), m_separator(separator) {}

  std::vector<SpreadsheetRow> rows(const std::string& name) {
    SheetRows rows(name);
    while (!m_text.empty()) {
      const std::size_t line = m_line;
      rows.set_cell(0, cell());
      for (std::size_t column = 1; skip(m_separator); ++column) {
        rows.set_cell(column, cell());
      }
      rows.end_row(line);
      skip('\r');
      skip('\n');
      ++m_line;
    }
    return rows.take();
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
    const char ends[] = {m_separator, '\n', '\r'};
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
char find_separator(std::string_view text, const std::string& name) {
  constexpr std::size_t sample_bytes = 1 << 17;
  char best = ',';
  std::pair<double, std::size_t> best_fit = {0, 0};
  for (const char separator : separators) {
    const auto rows = Reader(text.substr(0, sample_bytes), separator).rows(name);
    std::map<std::size_t, double> rows_by_width;
    for (const SpreadsheetRow& row : rows) {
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

// A line break within a cell must go back to the platform as it came, so UTF-8 is left alone.
std::string text_of(std::string_view bytes, std::string_view encoding) {
  if (is_valid_utf8(bytes)) {
    return std::string(bytes.substr(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0));
  }
  return decode_text(bytes, encoding.empty() ? default_encoding : encoding).text;
}

bool names_its_encoding(std::string_view bytes) {
  return is_valid_utf8(bytes) || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         bytes.starts_with(utf8_mark);
}

}  // namespace

Spreadsheet parse_spreadsheet(std::string_view bytes, const std::string& name,
                              std::string_view encoding) {
  if (bytes.size() > sheet_limit::bytes) {
    refuse_large_sheet(name);
  }
  if (bytes.starts_with("PK\x03\x04")) {
    return parse_workbook(bytes, name);
  }
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw Error("{} is an old or password-protected workbook: save the sheet as .xlsx or CSV",
                name);
  }
  std::string text = text_of(bytes, encoding);
  // Some programs end a file with a zero.
  if (text.find('\0') < text.find_last_not_of('\0')) {
    throw Error("{} is binary data or UTF-16 with no byte order mark: save it as UTF-8", name);
  }
  char separator = 0;
  // Excel's way to name the separator.
  if (text.starts_with("sep=") && text.find_first_of("\r\n") == 5) {
    separator = text[4];
    text.erase(0, 5);
  } else {
    separator = find_separator(text, name);
  }
  Reader reader(text, separator);
  Spreadsheet table = {separator, reader.rows(name)};
  if (reader.broken_quote() != 0) {
    throw Error("{}:{}: a quotation mark opens a cell and does not close it", name,
                reader.broken_quote());
  }
  if (encoding.empty() && !names_its_encoding(bytes)) {
    table.notes.push_back(fmt::format(
        "{} is not UTF-8, so {} was assumed. If its names come out wrong, give the right one with "
        "--encoding, such as windows-1250.",
        name, default_encoding));
  }
  return table;
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    std::cerr << printable(note) << '\n';
  }
}

}  // namespace gradekit
