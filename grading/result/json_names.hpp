#pragma once

// What writing and reading a result share. Each list is in the order of its enumeration.

#include <array>
#include <string_view>

namespace gradekit::json_names {

constexpr int format = 1;

template <std::size_t Size>
using Names = std::array<std::string_view, Size>;

constexpr Names<4> result_status = {"graded", "build_failed", "refused", "grader_error"};
constexpr Names<7> check_status = {"passed",  "failed",  "crashed",    "timed_out",
                                   "skipped", "pending", "not_checked"};
constexpr Names<4> mismatch = {"other", "white_space", "letter_case", "punctuation"};
constexpr Names<4> shape = {"box", "disc", "line", "text"};
constexpr Names<8> colour = {"none", "ink", "paper", "grey", "red", "yellow", "green", "blue"};

}  // namespace gradekit::json_names
