#include "model/printout.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>

namespace connect4 {
namespace {

constexpr std::string_view digit_letters = "0123456789";

bool is_digit_at(std::string_view text, std::size_t index) {
  return index < text.size() && digit_letters.find(text[index]) != std::string_view::npos;
}

bool is_letter_at(std::string_view text, std::size_t index) {
  return index < text.size() && std::isalpha(static_cast<unsigned char>(text[index])) != 0;
}

std::optional<std::string> row_in(std::string_view line) {
  constexpr std::size_t row_width = 2 * column_count + 1;
  for (std::size_t end = line.size(); end >= row_width; --end) {
    const std::string_view row = line.substr(end - row_width, row_width);
    std::string cells;
    for (std::size_t i = 1; i < row_width && row[i - 1] == '|' && row[i + 1] == '|'; i += 2) {
      cells += row[i];
    }
    if (cells.size() == column_count && cells.find_first_not_of("XO ") == std::string::npos) {
      return cells;
    }
  }
  return std::nullopt;
}

/// The ways to read a line: all its numbers, those like "50.0", and those like "50.0" or "50.".
using Readings = std::array<std::vector<double>, 3>;

Readings numbers_in(std::string_view line) {
  Readings readings;
  for (std::size_t at = line.find_first_of(digit_letters); at != std::string_view::npos;) {
    double value = 0;
    const std::size_t end =
        std::from_chars(line.data() + at, line.data() + line.size(), value).ptr - line.data();
    // A dash between two digits is a separator.
    const bool negative = at > 0 && line[at - 1] == '-' && (at == 1 || !is_digit_at(line, at - 2));
    value = negative ? -value : value;
    const std::size_t point = line.substr(at, end - at).find('.');
    readings[0].push_back(value);
    if (point != std::string_view::npos) {
      readings[2].push_back(value);
      if (is_digit_at(line, at + point + 1)) {
        readings[1].push_back(value);
      }
    }
    at = line.find_first_of(digit_letters, end);
  }
  return readings;
}

bool has_phrase(std::string_view line, std::string_view phrase) {
  const auto same_letter = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  for (std::size_t at = 0; at + phrase.size() <= line.size(); ++at) {
    if (std::ranges::equal(line.substr(at, phrase.size()), phrase, same_letter) &&
        (at == 0 || !is_letter_at(line, at - 1)) && !is_letter_at(line, at + phrase.size())) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<PrintedBoard> boards_in(const std::vector<std::string>& lines) {
  std::vector<PrintedBoard> boards;
  std::string cells;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::optional<std::string> row = row_in(lines[i]);
    cells = row ? cells + *row : "";
    if (cells.size() == cell_count) {
      boards.push_back({{cells}, i + 1 - row_count});
      cells.clear();
    }
  }
  return boards;
}

bool is_line_of(const Scores& scores, std::string_view line) {
  return std::ranges::any_of(numbers_in(line), [&](const std::vector<double>& numbers) {
    return std::ranges::equal(numbers, scores);
  });
}

bool shows(const Scores& scores, std::string_view line) {
  return std::ranges::any_of(numbers_in(line), [&](const std::vector<double>& numbers) {
    return std::search(numbers.begin(), numbers.end(), scores.begin(), scores.end()) !=
           numbers.end();
  });
}

bool resembles_scores(std::string_view line) {
  return numbers_in(line)[0].size() >= column_count && line != " 0 1 2 3 4 5 6";
}

std::string scores_on(std::string_view line) {
  const Readings readings = numbers_in(line);
  const std::vector<double>& numbers = readings[readings[1].size() >= column_count ? 1 : 0];
  std::string text;
  for (std::size_t i = numbers.size() - std::min<std::size_t>(numbers.size(), column_count);
       i < numbers.size(); ++i) {
    text += std::to_string(numbers[i]) + ' ';
  }
  return text;
}

std::string result_of(const Grid& grid) {
  return grid.wins_for('X') ? "X wins" : grid.wins_for('O') ? "O wins" : "draw";
}

bool announces(const std::string& result, std::string_view line) {
  return line.find(result) != std::string_view::npos || has_phrase(line, result);
}

bool contradicts(const std::string& result, std::string_view line) {
  if (line.find_first_of("0123456789?/") != std::string_view::npos || line.ends_with(':')) {
    return false;
  }
  return std::ranges::any_of(std::array{"X wins", "O wins", "draw"}, [&](const char* phrase) {
    return phrase != result && has_phrase(line, phrase);
  });
}

}  // namespace connect4
