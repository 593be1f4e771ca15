#include "harness/checks/io/mismatch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "harness/source/lexing.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_space(unsigned char letter) {
  return std::isspace(letter) != 0;
}

bool is_digit(unsigned char letter) {
  return std::isdigit(letter) != 0;
}

std::size_t start_of_line(std::string_view text, std::size_t line) {
  std::size_t at = 0;
  for (; line > 0 && at < text.size(); --line) {
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
  }
  return at;
}

std::size_t common_start(std::string_view left, std::string_view right) {
  return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

// It moves `at` past the word.
std::string_view next_word(std::string_view text, std::size_t& at) {
  const std::size_t start = std::min(text.find_first_not_of(white_space, at), text.size());
  at = std::min(text.find_first_of(white_space, start), text.size());
  return text.substr(start, at - start);
}

std::string squeezed(std::string_view text, std::string_view gap) {
  std::string words;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view word = next_word(text, at);
    words.append(word).append(word.empty() ? "" : gap);
  }
  return words;
}

// A sign or a point before a digit is part of a number, and a picture may be all other signs.
std::string without_punctuation(std::string_view text) {
  std::string kept;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_in_number = i + 1 < text.size() && text[i] == '.' && is_digit(text[i + 1]);
    if (is_in_number || !contains(".,:;!?'\"()", text.substr(i, 1))) {
      kept += text[i];
    }
  }
  return kept;
}

std::string piece_in_words(std::string_view piece) {
  if (piece.find_first_not_of(' ') == std::string_view::npos) {
    return piece.size() == 1 ? "a space" : count_of(piece.size(), "space");
  }
  return '"' + printable_line(piece) + '"';
}

}  // namespace

std::size_t first_wrong_byte(std::string_view expected, std::string_view actual,
                             const Difference& difference, const Comparison& comparison) {
  const auto folded = [&](std::string_view text) {
    return comparison.ignore_case ? to_lower(text) : std::string(text);
  };
  const bool by_words = comparison.mode == Comparison::Mode::words;
  std::size_t wanted_at = by_words ? 0 : start_of_line(expected, difference.expected_line);
  std::size_t given_at = by_words ? 0 : start_of_line(actual, difference.actual_line);
  const std::size_t plain =
      given_at + common_start(folded(expected.substr(wanted_at)), folded(actual.substr(given_at)));
  if (!by_words && !comparison.tolerance && !comparison.relative_tolerance) {
    return plain;
  }
  while (wanted_at < expected.size() || given_at < actual.size()) {
    const std::string_view wanted = next_word(expected, wanted_at);
    const std::string_view given = next_word(actual, given_at);
    if (wanted != given && first_difference(wanted, given, comparison)) {
      return given_at - given.size() + common_start(folded(given), folded(wanted));
    }
  }
  return plain;
}

// The same signs in other rows and columns are another picture, and no slip of white space.
OutputMismatch::Kind kind_of_mismatch(std::string_view expected, std::string_view actual) {
  const std::string wanted = squeezed(expected, "");
  const std::string given = squeezed(actual, "");
  const auto wanted_breaks = std::ranges::count(trim(expected), '\n');
  const auto given_breaks = std::ranges::count(trim(actual), '\n');
  if (wanted == given) {
    const bool is_reshaped = wanted_breaks != given_breaks && wanted_breaks > 0 &&
                             given_breaks > 0 && squeezed(expected, " ") != squeezed(actual, " ");
    return is_reshaped ? OutputMismatch::Kind::other : OutputMismatch::Kind::white_space;
  }
  if (to_lower(squeezed(expected, " ")) == to_lower(squeezed(actual, " "))) {
    return OutputMismatch::Kind::letter_case;
  }
  const std::string letters = squeezed(without_punctuation(expected), " ");
  return !letters.empty() && letters == squeezed(without_punctuation(actual), " ")
             ? OutputMismatch::Kind::punctuation
             : OutputMismatch::Kind::other;
}

std::string mismatch_in_words(std::string_view wanted, std::string_view given) {
  constexpr std::size_t longest_piece = 24;
  std::size_t start = common_start(wanted, given);
  const std::size_t room = std::min(wanted.size(), given.size()) - start;
  std::size_t end = 0;
  while (end < room && wanted[wanted.size() - 1 - end] == given[given.size() - 1 - end]) {
    ++end;
  }
  // A word, a number or a character of several bytes is shown whole.
  const auto splits = [](std::string_view text, std::size_t at) {
    return at > 0 && at < text.size() &&
           ((text[at] & 0xC0) == 0x80 ||
            (is_name_character(text[at]) && is_name_character(text[at - 1])));
  };
  while (splits(wanted, start) || splits(given, start)) {
    --start;
  }
  while (splits(wanted, wanted.size() - end) || splits(given, given.size() - end)) {
    --end;
  }
  const std::string_view missing = wanted.substr(start, wanted.size() - end - start);
  const std::string_view extra = given.substr(start, given.size() - end - start);
  if (start + end == 0 || missing == extra ||
      std::max(missing.size(), extra.size()) > longest_piece) {
    return "";
  }
  const char* where = end == 0 ? " at the end" : "";
  if (extra.empty()) {
    const bool is_plural = missing.size() > 1 && std::ranges::all_of(missing, is_space);
    return fmt::format("{} {} missing{}", piece_in_words(missing), is_plural ? "are" : "is", where);
  }
  return missing.empty() ? fmt::format("{}{} should not be there", piece_in_words(extra), where)
                         : fmt::format("{} where {} was expected", piece_in_words(extra),
                                       piece_in_words(missing));
}

}  // namespace gradekit
