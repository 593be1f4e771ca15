#pragma once

// How an output is compared. A reproducer compiles this file too, so it needs no other.

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace gradekit {

/// How a program's text is held against the expected one.
struct Comparison {
  enum class Mode {
    lines,    ///< White space at the end of a line or of the text does not count
    exact,    ///< Every byte counts
    words,    ///< Any run of white space equals any other
    pattern,  ///< The expected text is an RE2 pattern for all of the text, tidied as for `lines`
    bytes,    ///< As `exact`, for what is not text. No assignment names it
  };
  Mode mode = Mode::lines;
  bool ignore_case = false;
  /// With either set, numbers are compared by value, and may be off by the larger of the two.
  std::optional<double> tolerance;
  std::optional<double> relative_tolerance;
};

/// The first place where two texts part. Lines count from 0.
struct Difference {
  std::size_t expected_line = 0;
  std::size_t actual_line = 0;
};

namespace matching {

constexpr std::string_view spaces = " \t\r\n\f\v";

inline std::string without_trailing_space(std::string_view text) {
  const auto trimmed = [](std::string_view part) {
    return part.substr(0, part.find_last_not_of(spaces) + 1);
  };
  std::string tidy;
  for (text = trimmed(text); !text.empty();) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    tidy.append(trimmed(text.substr(0, end))) += '\n';
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return tidy;
}

inline std::string tidied(std::string_view text, const Comparison& comparison) {
  const bool keeps_all =
      comparison.mode == Comparison::Mode::exact || comparison.mode == Comparison::Mode::bytes;
  return keeps_all ? std::string(text) : without_trailing_space(text);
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
    at = std::min(text.find_first_not_of(spaces, at), text.size());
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

inline bool is_close(long double expected, long double actual, const Comparison& comparison) {
  const long double allowed =
      std::max<long double>(comparison.tolerance.value_or(0),
                            comparison.relative_tolerance.value_or(0) * std::abs(expected));
  // Decimals are not exact in binary, and an answer right at the limit must not lose by that.
  const long double error = 2 * std::abs(expected) * std::numeric_limits<long double>::epsilon();
  const long double rounding = std::min(error + allowed * 1e-12L, allowed / 1000);
  return std::abs(expected - actual) <= allowed + rounding;
}

// Moves both past one number, run of white space or byte, unless they differ there.
inline bool step(Cursor& expected, Cursor& actual, const Comparison& comparison) {
  if (comparison.mode == Comparison::Mode::words && expected.skip_space() != actual.skip_space()) {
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

/// Of two texts that are tidied already, and in one case if that is ignored.
inline std::optional<Difference> first_difference(std::string_view expected,
                                                  std::string_view actual,
                                                  const Comparison& comparison) {
  Cursor wanted{expected};
  Cursor given{actual};
  if (comparison.mode == Comparison::Mode::words) {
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

}  // namespace matching
}  // namespace gradekit
