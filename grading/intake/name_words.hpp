#pragma once

// The pieces into which a platform's name for a file is cut.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/util/text.hpp"

namespace gradekit {

using Words = std::vector<std::string>;

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

inline bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// Zero if it is none, or too large.
inline std::uint64_t number_in(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return is_number(text) ? number : 0;
}

/// Those from `from` up to `to`, with '_' between them.
inline std::string joined(const Words& words, std::size_t from, std::size_t to) {
  return join({words.begin() + static_cast<long>(from), words.begin() + static_cast<long>(to)},
              "_");
}

}  // namespace gradekit
