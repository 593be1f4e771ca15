#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "harness/checks/io/assets/matching.hpp"

namespace gradekit {

/// The values of the key `compare`, in the order of Comparison::Mode.
inline constexpr const char* comparison_modes[] = {"lines", "exact", "words", "pattern"};

/// Nothing if `actual` is acceptable.
std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const Comparison& comparison);

/// Where `expected` first ends within `text`, if it occurs there other than as part of a longer
/// word or number. Unless the comparison is exact or a pattern, any white space equals any other.
std::optional<std::size_t> end_of_match(std::string_view expected, std::string_view text,
                                        const Comparison& comparison);

/// The text without what the comparison ignores, numbers aside.
std::string essence(std::string_view text, const Comparison& comparison);

/// False if it has control characters, or if it is neither UTF-8 nor whole lines in a code page.
bool is_text(std::string_view bytes);

/// Why this is not a valid pattern, or empty.
std::string pattern_error(const std::string& pattern);

}  // namespace gradekit
