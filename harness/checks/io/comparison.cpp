#include "harness/checks/io/comparison.hpp"

#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Mode = Comparison::Mode;

std::string without_trailing_space(std::string_view text) {
  std::string tidy;
  for (text = trim_end(text); !text.empty();) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    tidy.append(trim_end(text.substr(0, end))) += '\n';
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return tidy;
}

std::string fold_case(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    utf8proc_uint8_t bytes[4] = {static_cast<utf8proc_uint8_t>(text.front())};
    const auto size = length > 0 ? utf8proc_encode_char(utf8proc_tolower(code), bytes) : 1;
    folded.append(bytes, bytes + size);
    text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  }
  return folded;
}

// A place in one of the two texts.
struct Cursor {
  std::string_view text;
  std::size_t at = 0;

  bool ended() const { return at == text.size(); }
  std::size_t line() const {
    return static_cast<std::size_t>(std::ranges::count(text.substr(0, at), '\n'));
  }

  bool skip_space() {
    const std::size_t start = at;
    at = std::min(text.find_first_not_of(white_space, at), text.size());
    return at > start || ended();
  }

  // Reads a number that is not the tail of a word or of another number.
  std::optional<long double> number() {
    const auto is = [&](std::size_t i, int (*test)(int)) {
      return i < text.size() && test(static_cast<unsigned char>(text[i])) != 0;
    };
    std::size_t digit = at + (text[at] == '-' || text[at] == '+' ? 1 : 0);
    digit += text.substr(digit).starts_with('.') ? 1 : 0;
    if (!is(digit, std::isdigit) || (at > 0 && is(at - 1, std::isalnum))) {
      return std::nullopt;
    }
    constexpr std::size_t longest = 400;
    const std::string_view digits = text.substr(at + (text[at] == '+' ? 1 : 0), longest);
    long double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc()) {
      return std::nullopt;
    }
    // A final point ends the sentence.
    at = static_cast<std::size_t>(end - text.data()) - (end[-1] == '.' ? 1 : 0);
    return value;
  }
};

bool is_close(long double expected, long double actual, const Comparison& comparison) {
  const long double allowed =
      std::max<long double>(comparison.tolerance.value_or(0),
                            comparison.relative_tolerance.value_or(0) * std::abs(expected));
  // Decimals are not exact in binary, and an answer right at the limit must not lose by that.
  const long double error = 2 * std::abs(expected) * std::numeric_limits<long double>::epsilon();
  const long double rounding = std::min(error + allowed * 1e-12L, allowed / 1000);
  return std::abs(expected - actual) <= allowed + rounding;
}

// Moves both past one number, run of white space or byte, unless they differ there.
bool step(Cursor& expected, Cursor& actual, const Comparison& comparison) {
  if (comparison.mode == Mode::words && expected.skip_space() != actual.skip_space()) {
    return false;
  }
  if (expected.ended() || actual.ended()) {
    return expected.ended() && actual.ended();
  }
  if (comparison.tolerance || comparison.relative_tolerance) {
    if (const auto wanted = expected.number()) {
      const auto given = actual.number();
      return given && is_close(*wanted, *given, comparison);
    }
  }
  if (expected.text[expected.at] != actual.text[actual.at]) {
    return false;
  }
  ++expected.at;
  ++actual.at;
  return true;
}

RE2::Options pattern_options(bool ignore_case) {
  RE2::Options options;
  options.set_log_errors(false);
  options.set_case_sensitive(!ignore_case);
  return options;
}

// Its first group is the text itself.
std::string pattern_for_whole_words(std::string_view expected, const Comparison& comparison) {
  const bool is_exact = comparison.mode == Mode::exact;
  const std::string text = is_exact ? std::string(expected) : essence(expected, {Mode::words});
  const auto edge = [](unsigned char letter, const char* of_number) {
    if (std::isdigit(letter) != 0) {
      return of_number;
    }
    return std::isalpha(letter) != 0 ? "\\b" : "";
  };
  return edge(text.front(), R"((?:^|[^\d.-]|\D\.))") +
         ('(' + replace_all(RE2::QuoteMeta(text), "\\ ", is_exact ? " " : "\\s+") + ')') +
         edge(text.back(), R"((?:$|[^\d.]|\.$|\.\D))");
}

// Lines keep their numbers, so that a difference can be shown in the original.
std::string prepared(std::string_view text, const Comparison& comparison) {
  const std::string tidy =
      comparison.mode == Mode::exact ? std::string(text) : without_trailing_space(text);
  return comparison.ignore_case ? fold_case(tidy) : tidy;
}

}  // namespace

std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const Comparison& comparison) {
  if (comparison.mode == Mode::pattern) {
    const RE2 pattern(std::string(trim_end(expected)), pattern_options(comparison.ignore_case));
    const bool matches =
        RE2::FullMatch(std::string(trim_end(without_trailing_space(actual))), pattern);
    return matches ? std::nullopt : std::optional(Difference{});
  }
  const std::string texts[] = {prepared(expected, comparison), prepared(actual, comparison)};
  Cursor wanted{texts[0]};
  Cursor given{texts[1]};
  if (comparison.mode == Mode::words) {
    wanted.skip_space();
    given.skip_space();
  }
  while (!wanted.ended() || !given.ended()) {
    const std::size_t starts[] = {wanted.at, given.at};
    if (!step(wanted, given, comparison)) {
      // If only one of them had white space here, the fault is in the word before it.
      if ((wanted.at == starts[0]) != (given.at == starts[1])) {
        wanted.at = starts[0];
        given.at = starts[1];
      }
      return Difference{wanted.line(), given.line()};
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> end_of_match(std::string_view expected, std::string_view text,
                                        const Comparison& comparison) {
  if (trim(expected).empty()) {
    return 0;
  }
  const bool is_pattern = comparison.mode == Mode::pattern;
  const RE2 pattern(
      is_pattern ? std::string(trim_end(expected)) : pattern_for_whole_words(expected, comparison),
      pattern_options(comparison.ignore_case));
  re2::StringPiece groups[2];
  const int wanted = is_pattern ? 0 : 1;
  if (!pattern.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, groups,
                     wanted + 1)) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(groups[wanted].data() - text.data()) + groups[wanted].size();
}

std::string essence(std::string_view text, const Comparison& comparison) {
  std::string tidy = prepared(text, comparison);
  if (comparison.mode != Mode::words) {
    return tidy;
  }
  std::string words;
  for (Cursor cursor{trim(tidy)}; !cursor.ended();) {
    words += cursor.skip_space() ? ' ' : cursor.text[cursor.at++];
  }
  return words;
}

std::string pattern_error(const std::string& pattern) {
  return RE2(std::string(trim_end(pattern)), pattern_options(false)).error();
}

}  // namespace gradekit
