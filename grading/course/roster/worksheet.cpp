#include "grading/course/roster/worksheet.hpp"

#include <algorithm>
#include <set>

#include "grading/course/roster/identity.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

using Students = std::vector<const Cells*>;
using Values = std::set<std::string_view>;

Values values_in(const Students& students, std::size_t column) {
  Values values;
  for (const Cells* cells : students) {
    values.insert(column < cells->size() ? trim((*cells)[column]) : "");
  }
  return values;
}

// Moodle writes "-" for never.
bool holds_times(Values values) {
  values.erase("");
  return !values.empty() && std::ranges::all_of(values, [](std::string_view cell) {
    const auto count = std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; });
    return cell == "-" || (count >= 7 && count <= 18 && !parse_number(cell));
  });
}

// It is the same for all: a number, or a scale with a word on each line.
bool holds_maximum(const Values& values) {
  return values.size() == 1 && (parse_number(*values.begin()) || contains(*values.begin(), "\n"));
}

void find_by_shape(Worksheet& sheet, const Students& students, std::size_t width) {
  // From the right, since an id or a due date on the left can look like the maximum or a time.
  std::vector<std::size_t> times;
  std::size_t column = width - 1;
  for (; column >= 2; --column) {
    const Values values = values_in(students, column);
    if (times.size() >= 2 && holds_maximum(values)) {
      break;
    }
    if (holds_times(values)) {
      times.insert(times.begin(), column);
    }
  }
  if (column < 2) {
    return;
  }
  sheet.maximum = column;
  sheet.grade = column - 1;
  sheet.submitted = times[0];
  if (times[1] + 1 < width) {
    sheet.comments = times[1] + 1;
  }
  // With blind marking there are no names, and the status comes second.
  if (column > 3 && 2 * values_in(students, 1).size() > students.size()) {
    sheet.name = 1;
  }
  // Only a marking workflow brings a marker.
  const bool has_workflow = times[0] - column > 2;
  for (std::size_t back = 2; back <= (has_workflow ? 3 : 2) && back + 1 < column; ++back) {
    sheet.groups.push_back(column - back);
  }
}

// English titles still tell when columns have been moved or removed.
void find_by_title(Worksheet& sheet, const Cells& header) {
  const std::pair<const char*, std::optional<std::size_t>*> columns[] = {
      {"grade", &sheet.grade},
      {"maximumgrade", &sheet.maximum},
      {"scale", &sheet.maximum},
      {"lastmodifiedsubmission", &sheet.submitted},
      {"feedbackcomments", &sheet.comments}};
  for (const auto& [title, place] : columns) {
    if (const auto found = std::ranges::find(header, title, folded); found != header.end()) {
      *place = found - header.begin();
    }
  }
}

}  // namespace

std::pair<std::string, std::string> split_participant(std::string_view cell) {
  cell = trim(cell);
  const auto at = cell.find_first_of(decimal_digits);
  if (at == 0 || at == std::string_view::npos ||
      cell.find_first_not_of(decimal_digits, at) != std::string_view::npos) {
    return {};
  }
  return {std::string(cell.substr(0, at)), std::string(cell.substr(at))};
}

std::optional<Worksheet> recognise_worksheet(std::span<const SpreadsheetRow> rows) {
  const auto word_of = [](const SpreadsheetRow& row) {
    return split_participant(row.cells[0]).first;
  };
  constexpr std::size_t shortest_word = 3;
  Worksheet sheet = {rows.size() < 2 ? "" : word_of(rows[1])};
  if (sheet.participant.size() < shortest_word || word_of(rows[0]) == sheet.participant) {
    return std::nullopt;
  }
  Students students;
  for (const SpreadsheetRow& row : rows.subspan(1)) {
    if (word_of(row) == sheet.participant) {
      students.push_back(&row.cells);
    }
  }
  const Cells& header = rows[0].cells;
  find_by_shape(sheet, students, header.size());
  // An edited one is known by a title, or by a word that no login or student number would have.
  const bool is_edited_one = 2 * students.size() >= rows.size() &&
                             (std::ranges::count(header, "lastmodifiedgrade", folded) > 0 ||
                              (sheet.participant.size() >= 8 &&
                               sheet.participant.find_first_of(" /") != std::string::npos));
  if (!sheet.grade && !is_edited_one) {
    return std::nullopt;
  }
  find_by_title(sheet, header);
  return sheet;
}

}  // namespace gradekit
