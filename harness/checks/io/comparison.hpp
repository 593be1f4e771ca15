#pragma once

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
  };
  Mode mode = Mode::lines;
  bool ignore_case = false;
  /// With either set, numbers are compared by value, and may be off by the larger of the two.
  std::optional<double> tolerance;
  std::optional<double> relative_tolerance;
};

/// The values of the key `compare`, in the order of Comparison::Mode.
inline constexpr const char* comparison_modes[] = {"lines", "exact", "words", "pattern"};

/// The first place where two texts part. Lines count from 0.
struct Difference {
  std::size_t expected_line = 0;
  std::size_t actual_line = 0;
};

/// Nothing if `actual` is acceptable.
std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const Comparison& comparison);

/// Where `expected` first ends within `text`, if it occurs there other than as part of a longer
/// word or number. Unless the comparison is exact or a pattern, any white space equals any other.
std::optional<std::size_t> end_of_match(std::string_view expected, std::string_view text,
                                        const Comparison& comparison);

/// The text without what the comparison ignores, numbers aside.
std::string essence(std::string_view text, const Comparison& comparison);

/// Why this is not a valid pattern, or empty.
std::string pattern_error(const std::string& pattern);

}  // namespace gradekit
