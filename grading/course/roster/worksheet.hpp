#pragma once

// Moodle's grading worksheet. Its titles are in the instructor's language, but its order is fixed:
//
//   participant, [name, other ids], status, [opens, due, cut-off], [group], [marker], grade,
//   maximum or scale, [workflow], can be changed, time of submission, [online text], time of grade,
//   [comments]

#include <optional>
#include <span>
#include <string>

#include "grading/course/roster/spreadsheet.hpp"

namespace gradekit {

/// The places of its columns. Those that an edited worksheet has lost are unknown.
struct Worksheet {
  std::string participant;  ///< The word before each number, as in "Teilnehmer/in77"
  bool is_english = false;
  std::size_t identifier = 0;
  std::optional<std::size_t> name;
  std::optional<std::size_t> status;
  std::optional<std::size_t> due;   ///< Only if some student or group has dates of their own
  std::vector<std::size_t> groups;  ///< Those that may hold a group's name
  std::optional<std::size_t> grade;
  std::optional<std::size_t> maximum;  ///< With a scale, it holds the scale's words
  std::optional<std::size_t> changeable;
  std::optional<std::size_t> submitted;
  std::optional<std::size_t> online_text;
  std::optional<std::size_t> graded;
  std::optional<std::size_t> comments;
};

/// The paragraphs of a cell. Moodle writes each line break as three spaces.
std::vector<std::string> worksheet_lines(std::string_view cell);

/// "Participant " and "77". Both are empty unless the cell is a word and then a number.
std::pair<std::string, std::string> split_participant(std::string_view cell);

/// Nothing unless the first of `rows` is the header of a worksheet.
std::optional<Worksheet> recognise_worksheet(std::span<const SpreadsheetRow> rows);

}  // namespace gradekit
