#pragma once

// Moodle's grading worksheet. Its titles are in the instructor's language, but its order is fixed:
//
//   participant, [name, other ids], status, [group], [marker], grade, maximum or scale, [workflow],
//   can be changed, time of submission, [online text], time of grade, [comments]

#include <optional>
#include <span>
#include <string>

#include "grading/course/roster/spreadsheet.hpp"

namespace gradekit {

/// The places of its columns. Those that an edited worksheet has lost are unknown.
struct Worksheet {
  std::string participant;  ///< The word before each number, as in "Teilnehmer/in77"
  std::optional<std::size_t> name;
  std::vector<std::size_t> groups;  ///< Those that may hold a group's name
  std::optional<std::size_t> grade;
  std::optional<std::size_t> maximum;  ///< With a scale, it holds the scale's words
  std::optional<std::size_t> submitted;
  std::optional<std::size_t> comments;
};

/// "Participant " and "77". Both are empty unless the cell is a word and then a number.
std::pair<std::string, std::string> split_participant(std::string_view cell);

/// Nothing unless the first of `rows` is the header of a worksheet.
std::optional<Worksheet> recognise_worksheet(std::span<const SpreadsheetRow> rows);

}  // namespace gradekit
