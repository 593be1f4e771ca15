#include "harness/checks/io/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "harness/checks/io/mismatch.hpp"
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

// Bytes that are no UTF-8 may be cut anywhere.
std::size_t start_of_character(std::string_view text, std::size_t at) {
  constexpr std::size_t longest = 4;
  for (std::size_t back = 0; back < longest && back <= at && at < text.size(); ++back) {
    if ((text[at - back] & 0xC0) != 0x80) {
      return at - back;
    }
  }
  return std::min(at, text.size());
}

struct LineStyle {
  bool marks_every_space = false;
  bool marks_end = false;  ///< Whether trailing spaces and the final newline count
  std::size_t focus = 0;   ///< The column that a long line must show
};

std::size_t start_of_window(std::string_view line, std::size_t focus) {
  return line.size() > widest && focus > widest / 2 ? start_of_character(line, focus - widest / 2)
                                                    : 0;
}

std::string escaped(std::string_view part) {
  std::string text = printable_line(part);
  for (const auto& [unseen, name] :
       {std::pair{"\u00A0", "\\u00A0"}, {"\u200B", "\\u200B"}, {"\uFEFF", "\\uFEFF"}}) {
    text = replace_all(text, unseen, name);
  }
  return text;
}

// The part that counts.
std::string_view without_end(std::string_view line, const LineStyle& style) {
  line.remove_suffix(line.ends_with('\n') ? 1 : 0);
  return style.marks_end ? line : trim_end(line, " \t\r");
}

// Of the focus in what `visible` gives, from 1.
int column_of_focus(std::string_view line, const LineStyle& style) {
  const std::size_t begin = start_of_window(line, style.focus);
  const std::size_t end = std::max(begin, start_of_character(line, style.focus));
  const std::string before = (begin > 0 ? "..." : "") + escaped(line.substr(begin, end - begin));
  return 1 + static_cast<int>(
                 std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string visible(std::string_view line, const LineStyle& style) {
  const bool has_newline = line.ends_with('\n');
  line = without_end(line, style);
  const std::size_t begin = start_of_window(line, style.focus);
  const std::size_t end = start_of_character(line, begin + widest);
  const std::string text = escaped(line.substr(begin, end - begin));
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
  for (std::size_t i = 0, j = 0; i < wanted.size() || j < given.size();) {
    const bool both = i < wanted.size() && j < given.size();
    if (both && same(i, j)) {
      steps.emplace_back(' ', given[j]);
      ++i, ++j;
    } else if (both ? common[i + 1][j] >= common[i][j + 1] : i < wanted.size()) {
      steps.emplace_back('-', wanted[i++]);
    } else {
      steps.emplace_back('+', given[j++]);
    }
  }
  return steps;
}

// This keeps a long changed block from showing only its expected half.
void cut_expected_blocks(std::vector<std::pair<char, std::string_view>>& steps) {
  constexpr std::ptrdiff_t longest = shown_lines / 2;
  for (auto start = steps.begin(); start != steps.end(); ++start) {
    const auto end = std::find_if(start, steps.end(), [](auto& step) { return step.first != '-'; });
    if (end != steps.end() && end->first == '+' && end - start > longest) {
      start[longest - 1].second = "...\n";
      steps.erase(start + longest, end);
    }
  }
}

std::string diff_of(const Lines& context, const Lines& wanted, const Lines& given,
                    const Comparison& comparison, const LineStyle& style) {
  auto steps = align(wanted, given, comparison);
  cut_expected_blocks(steps);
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
  const std::size_t wrong_byte = first_wrong_byte(expected, actual, difference, comparison);
  const auto line_start =
      static_cast<std::size_t>(given.empty() ? 0 : first_given.data() - actual.data());
  style.focus = wrong_byte - std::min(wrong_byte, line_start);
  const auto show = [&](std::string_view text) {
    const std::string shown = text.empty() ? "(the end)" : visible(text, style);
    return shown.empty() ? "(an empty line)" : shown;
  };
  Finding finding{.message = actual.empty() ? fmt::format("There is nothing in {}.", subject)
                                            : message_for(subject, line, first_wanted, first_given),
                  .expected = show(first_wanted),
                  .actual = show(first_given)};
  OutputMismatch& mismatch = finding.mismatch;
  mismatch.kind = kind_of_mismatch(expected, actual);
  const std::string_view wanted_part = without_end(first_wanted, style);
  const std::string_view given_part = without_end(first_given, style);
  // Words that tell of all the difference would count what the comparison accepts.
  if (!comparison.ignore_case && !comparison.tolerance && !comparison.relative_tolerance &&
      comparison.mode != Comparison::Mode::words) {
    mismatch.words = mismatch_in_words(wanted_part, given_part);
  }
  // In a short line the place is plain to see.
  constexpr std::size_t least_marked = 4;
  if (!given_part.empty() && !wanted_part.empty() &&
      (style.focus >= least_marked ||
       (!mismatch.words.empty() && given_part.size() >= least_marked))) {
    mismatch.column = column_of_focus(given_part, style);
  }
  const std::size_t before = std::min(line, context_lines);
  const auto rest = [](const Lines& lines) { return Lines(lines.begin() + 1, lines.end()); };
  const bool is_all_shown = mismatch.column > 0 && rest(wanted) == rest(given);
  if (!is_all_shown && (before > 0 || wanted.size() > 1 || given.size() > 1)) {
    finding.details =
        diff_of(lines_from(actual, line - before, before), wanted, given, comparison, style);
  }
  return finding;
}

}  // namespace gradekit
