#pragma once

// Where two texts first differ, and how, in words.

#include <optional>
#include <string_view>

#include "harness/checks/io/comparison.hpp"
#include "harness/model/outcome.hpp"

namespace gradekit {

/// The offset in `actual` of the first byte that `comparison` does not accept. It is the size of
/// `actual` if that only stops too soon.
std::size_t first_wrong_byte(std::string_view expected, std::string_view actual,
                             const Difference& difference, const Comparison& comparison);

/// Of two whole texts.
OutputMismatch::Kind kind_of_mismatch(std::string_view expected, std::string_view actual);

/// Of two lines without their ends. Empty if they have too little in common.
std::string mismatch_in_words(std::string_view wanted, std::string_view given);

}  // namespace gradekit
