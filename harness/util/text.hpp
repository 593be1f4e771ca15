#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

constexpr std::string_view white_space = " \t\r\n\f\v";

std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text, std::string_view unwanted = white_space);
/// ASCII letters only.
std::string to_lower(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string> split(std::string_view text, char separator);
/// Without their "\n" or "\r\n". A final newline does not start another line.
std::vector<std::string> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "a, b, c and 5 more", if there are more than `most`.
std::string short_list(std::vector<std::string> names, std::size_t most = 12);
/// "1 check", "2 checks".
std::string count_of(std::size_t count, std::string_view noun);
/// With at most two decimals and no trailing zeros: "47", "2.5".
std::string format_points(double points);

/// As a shell would need it typed: in quotes, unless it is plain.
std::string shell_word(std::string_view word);

/// Cuts the middle out of text that is longer than `limit` bytes, and says so.
std::string abridge(std::string_view text, std::size_t limit);

/// The candidate that `word` is most likely a slip for, or an empty string.
std::string closest_word(std::string_view word, const std::vector<std::string>& candidates);
/// "; did you mean 'x'?" to end a message with, or `otherwise` if no candidate is close.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates,
                       const std::string& otherwise = "");

}  // namespace gradekit
