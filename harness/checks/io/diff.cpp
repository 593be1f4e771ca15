#include "harness/checks/io/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "harness/model/failure_text.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t context_lines = 2;
constexpr std::size_t compared_lines = 40;
constexpr std::size_t shown_lines = 12;
constexpr std::size_t widest = 100;

// Each with its newline, if it has one.
Lines lines_from(std::string_view text, std::size_t first, std::size_t count) {
  Lines lines;
  for (std::size_t i = 0; !text.empty() && lines.size() < count; ++i) {
    const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    if (i >= first) {
      lines.push_back(text.substr(0, size));
    }
    text.remove_prefix(size);
  }
  return lines;
}

std::size_t start_of_character(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80) {
    --at;
  }
  return std::min(at, text.size());
}

struct LineStyle {
  bool marks_every_space = false;
  bool marks_end = false;  ///< Whether trailing spaces and the final newline count
  std::size_t focus = 0;   ///< The column that a long line must show
};

std::string visible(std::string_view line, const LineStyle& style) {
  const bool has_newline = line.ends_with('\n');
  line.remove_suffix(has_newline ? 1 : 0);
  if (!style.marks_end) {
    line = trim_end(line, " \t\r");
  }
  const std::size_t begin = line.size() > widest && style.focus > widest / 2
                                ? start_of_character(line, style.focus - widest / 2)
                                : 0;
  const std::size_t end = start_of_character(line, begin + widest);
  std::string text = printable_line(line.substr(begin, end - begin));
  for (const auto& [unseen, name] :
       {std::pair{"\u00A0", "\\u00A0"}, {"\u200B", "\\u200B"}, {"\uFEFF", "\\uFEFF"}}) {
    text = replace_all(text, unseen, name);
  }
  const std::size_t plain = style.marks_every_space ? 0 : trim_end(text, " ").size();
  return (begin > 0 ? "..." : "") + text.substr(0, plain) +
         replace_all(text.substr(plain), " ", "·") + (end < line.size() ? "..." : "") +
         (style.marks_end && !has_newline ? " (no newline)" : "");
}

// A longest common subsequence of a few lines, which is all that a short diff needs.
std::vector<std::pair<char, std::string_view>> align(const Lines& wanted, const Lines& given,
                                                     const Comparison& comparison) {
  const auto same = [&](std::size_t i, std::size_t j) {
    constexpr std::size_t longest = 1000;
    return std::max(wanted[i].size(), given[j].size()) > longest
               ? wanted[i] == given[j]
               : !first_difference(wanted[i], given[j], comparison);
  };
  std::vector common(wanted.size() + 1, std::vector<int>(given.size() + 1));
  for (std::size_t i = wanted.size(); i-- > 0;) {
    for (std::size_t j = given.size(); j-- > 0;) {
      common[i][j] =
          same(i, j) ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }
  std::vector<std::pair<char, std::string_view>> steps;
  std::size_t in_a_row = 0;
  for (std::size_t i = 0, j = 0; i < wanted.size() || j < given.size();) {
    const bool both = i < wanted.size() && j < given.size();
    if (both && same(i, j)) {
      steps.emplace_back(' ', given[j]);
      ++i, ++j, in_a_row = 0;
    } else if (both ? common[i + 1][j] > common[i][j + 1] ||
                          (common[i + 1][j] == common[i][j + 1] && in_a_row < shown_lines / 3)
                    : i < wanted.size()) {
      // Counting these keeps a long changed block from showing only its expected half.
      steps.emplace_back('-', wanted[i++]);
      ++in_a_row;
    } else {
      steps.emplace_back('+', given[j++]);
    }
  }
  return steps;
}

std::string diff_of(const Lines& context, const Lines& wanted, const Lines& given,
                    const Comparison& comparison, const LineStyle& style) {
  const auto steps = align(wanted, given, comparison);
  std::size_t end = 0;
  bool has_more = false;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].first != ' ' && i < shown_lines) {
      end = std::min(i + 2, steps.size());
    }
    has_more = has_more || (steps[i].first != ' ' && i > shown_lines);
  }
  std::string diff = "- expected, + yours\n";
  for (const std::string_view line : context) {
    diff += "  " + visible(line, {}) + '\n';
  }
  for (std::size_t i = 0; i < end; ++i) {
    const auto& [sign, line] = steps[i];
    diff += fmt::format("{} {}\n", sign, visible(line, sign == ' ' ? LineStyle{} : style));
  }
  return diff + (has_more ? "  ...\n" : "");
}

std::string without_spaces(std::string_view line) {
  std::string text(line);
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return text;
}

std::string message_for(std::string_view subject, std::size_t line, std::string_view wanted,
                        std::string_view given) {
  std::string how = "is wrong";
  if (given.empty()) {
    how = "is missing";
  } else if (wanted.empty()) {
    how = "should not be there";
  } else if (without_spaces(wanted) == without_spaces(given)) {
    how = "differs in white space";
  } else if (to_lower(wanted) == to_lower(given)) {
    how = "differs in upper and lower case";
  }
  return fmt::format("Line {} of {} {}.", line + 1, subject, how);
}

// "00 ff [09] 0a", with the byte at `offset` in brackets.
std::string bytes_around(std::string_view bytes, std::size_t offset) {
  constexpr std::size_t context = 8;
  std::string shown = offset > context ? "... " : "";
  const std::size_t end = std::min(bytes.size(), offset + context);
  for (std::size_t at = offset - std::min(offset, context); at < end; ++at) {
    const std::string hex = fmt::format("{:02x}", static_cast<unsigned char>(bytes[at]));
    shown += at == offset ? '[' + hex + "] " : hex + ' ';
  }
  return fmt::format("{}{}({})", shown,
                     offset == bytes.size() ? "[the end] "
                     : end < bytes.size()   ? "... "
                                            : "",
                     count_of(bytes.size(), "byte"));
}

Finding explain_bytes(std::string_view subject, std::string_view expected,
                      std::string_view actual) {
  const auto offset =
      static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
  const char* how = offset == actual.size()     ? "is missing"
                    : offset == expected.size() ? "should not be there"
                                                : "is wrong";
  return {.message = fmt::format("The byte at offset {} of {} {}.", offset, subject, how),
          .expected = bytes_around(expected, offset),
          .actual = bytes_around(actual, offset)};
}

}  // namespace

Finding explain_difference(std::string_view subject, std::string_view expected,
                           std::string_view actual, const Difference& difference,
                           const Comparison& comparison) {
  constexpr std::size_t longest_text = 1200;
  if (comparison.mode == Comparison::Mode::bytes) {
    return explain_bytes(subject, expected, actual);
  }
  if (comparison.mode == Comparison::Mode::pattern) {
    return {.message = fmt::format("The expected pattern does not match {}.", subject),
            .expected = abridge(trim_end(expected), longest_text),
            .actual = actual.empty() ? "(nothing)" : abridge(trim_end(actual), longest_text)};
  }
  LineStyle style{.marks_end = comparison.mode == Comparison::Mode::exact};
  if (!style.marks_end) {
    expected = trim_end(expected);
    actual = trim_end(actual);
  }
  const std::size_t line = difference.actual_line;
  const Lines wanted = lines_from(expected, difference.expected_line, compared_lines);
  const Lines given = lines_from(actual, line, compared_lines);
  const std::string_view first_wanted = wanted.empty() ? "" : wanted.front();
  const std::string_view first_given = given.empty() ? "" : given.front();
  style.marks_every_space = without_spaces(first_wanted) == without_spaces(first_given);
  style.focus = static_cast<std::size_t>(std::ranges::mismatch(first_wanted, first_given).in1 -
                                         first_wanted.begin());
  const auto show = [&](std::string_view text) {
    const std::string shown = text.empty() ? "(the end)" : visible(text, style);
    return shown.empty() ? "(an empty line)" : shown;
  };
  Finding finding{.message = actual.empty() ? fmt::format("There is nothing in {}.", subject)
                                            : message_for(subject, line, first_wanted, first_given),
                  .expected = show(first_wanted),
                  .actual = show(first_given)};
  if (without_spaces(expected) == without_spaces(actual)) {
    finding.advice = white_space_advice;
  }
  const std::size_t before = std::min(line, context_lines);
  if (before > 0 || wanted.size() > 1 || given.size() > 1) {
    finding.details =
        diff_of(lines_from(actual, line - before, before), wanted, given, comparison, style);
  }
  return finding;
}

}  // namespace gradekit
