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
bool is_time_or_empty(std::string_view cell) {
  const auto count = std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; });
  return cell.empty() || cell == "-" || (count >= 7 && count <= 18 && !parse_number(cell));
}

bool holds_times(const Values& values) {
  return values != Values{""} && std::ranges::all_of(values, is_time_or_empty);
}

// It is the same for all: a number, or a scale with a word on each line.
bool holds_maximum(const Values& values) {
  return values.size() == 1 &&
         (parse_number(*values.begin()) || worksheet_lines(*values.begin()).size() > 1);
}

// As a status has: "Submitted for grading - 2 days late".
bool has_parts(std::string_view cell) {
  return contains(cell, " - ");
}

// The columns between the student and the grade.
void find_status_and_groups(Worksheet& sheet, const Students& students, bool has_workflow) {
  const std::size_t grade = *sheet.grade;
  const auto may_be_dates = [&](std::size_t column) {
    return column < grade && std::ranges::all_of(values_in(students, column), is_time_or_empty);
  };
  std::size_t last_known = sheet.name.value_or(0) + 1;
  for (std::size_t column = last_known; column < grade; ++column) {
    if (!may_be_dates(column) && may_be_dates(column + 1) && may_be_dates(column + 2) &&
        may_be_dates(column + 3) && holds_times(values_in(students, column + 2))) {
      sheet.status = column;
      sheet.due = column + 2;
      last_known = column + 3;
      break;
    }
    if (!sheet.status && std::ranges::any_of(values_in(students, column), has_parts)) {
      sheet.status = column;
    }
  }
  // Only a marking workflow brings a marker.
  for (std::size_t back = 1; back <= (has_workflow ? 2 : 1) && last_known + back < grade; ++back) {
    sheet.groups.push_back(grade - back);
  }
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
  sheet.graded = times[1];
  if (times[0] > column + 1) {
    sheet.changeable = times[0] - 1;
  }
  if (times[1] > times[0] + 1) {
    sheet.online_text = times[0] + 1;
  }
  if (times[1] + 1 < width) {
    sheet.comments = times[1] + 1;
  }
  // With blind marking there are no names, and the status comes second.
  const Values seconds = values_in(students, 1);
  if (column > 3 && 2 * seconds.size() > students.size() &&
      std::ranges::none_of(seconds, has_parts)) {
    sheet.name = 1;
  }
  find_status_and_groups(sheet, students, times[0] - column > 2);
}

std::optional<std::size_t> place_of_title(const Cells& header, std::string_view title) {
  const auto found = std::ranges::find(header, title, folded);
  return found == header.end() ? std::nullopt : std::optional<std::size_t>(found - header.begin());
}

// English titles still tell when columns have been moved or removed.
void find_by_title(Worksheet& sheet, const Cells& header) {
  const std::pair<const char*, std::optional<std::size_t>*> columns[] = {
      {"status", &sheet.status},
      {"duedate", &sheet.due},
      {"grade", &sheet.grade},
      {"maximumgrade", &sheet.maximum},
      {"scale", &sheet.maximum},
      {"gradecanbechanged", &sheet.changeable},
      {"lastmodifiedsubmission", &sheet.submitted},
      {"onlinetext", &sheet.online_text},
      {"lastmodifiedgrade", &sheet.graded},
      {"feedbackcomments", &sheet.comments}};
  for (const auto& [title, place] : columns) {
    if (const auto found = place_of_title(header, title)) {
      *place = found;
    }
  }
  if (sheet.name == sheet.status) {
    sheet.name.reset();
  }
}

}  // namespace

std::vector<std::string> worksheet_lines(std::string_view cell) {
  std::vector<std::string> lines;
  for (const std::string& line : split_lines(replace_all(cell, "   ", "\n"))) {
    if (!trim(line).empty()) {
      lines.emplace_back(trim(line));
    }
  }
  return lines;
}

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
  const Cells& header = rows[0].cells;
  Worksheet sheet = {.identifier = place_of_title(header, "identifier").value_or(0)};
  const auto word_of = [&](const SpreadsheetRow& row) {
    return sheet.identifier < row.cells.size()
               ? split_participant(row.cells[sheet.identifier]).first
               : "";
  };
  constexpr std::size_t shortest_word = 3;
  sheet.participant = rows.size() < 2 ? "" : word_of(rows[1]);
  if (sheet.participant.size() < shortest_word || word_of(rows[0]) == sheet.participant ||
      place_of_title(header, "githubusername")) {
    return std::nullopt;
  }
  Students students;
  for (const SpreadsheetRow& row : rows.subspan(1)) {
    if (word_of(row) == sheet.participant) {
      students.push_back(&row.cells);
    }
  }
  sheet.is_english = place_of_title(header, "grade") && place_of_title(header, "lastmodifiedgrade");
  if (!sheet.is_english && sheet.identifier == 0) {
    find_by_shape(sheet, students, header.size());
  }
  // An edited one is known by a title, or by a word that no login or student number would have.
  const bool is_edited_one = 2 * students.size() >= rows.size() &&
                             (place_of_title(header, "lastmodifiedgrade") ||
                              (sheet.participant.size() >= 8 &&
                               sheet.participant.find_first_of(" /") != std::string::npos));
  if (!sheet.grade && !is_edited_one) {
    return std::nullopt;
  }
  find_by_title(sheet, header);
  return sheet;
}

}  // namespace gradekit
