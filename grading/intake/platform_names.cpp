#include "grading/intake/platform_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <vector>

#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Words = std::vector<std::string>;

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

// Zero if it is none, or too large.
template <class Number>
Number number_in(std::string_view text) {
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return is_number(text) ? number : 0;
}

bool is_canvas_id(std::string_view text) {
  return is_number(text) && text.front() != '0';
}

std::string joined(const Words& words, std::size_t from, std::size_t to, std::string_view between) {
  return join({words.begin() + static_cast<long>(from), words.begin() + static_cast<long>(to)},
              between);
}

std::optional<std::string> local_time(int year, int month, int day, int hour, int minute,
                                      int second) {
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  if (!date.ok() || month > 12 || day > 31 || hour > 23 || minute > 59 || second > 60) {
    return std::nullopt;
  }
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", year, month, day, hour, minute, second);
}

int month_named(const std::string& word) {
  const auto at = std::string_view("jan feb mar apr may jun jul aug sep oct nov dec ")
                      .find(to_lower(word.substr(0, 3)) + ' ');
  return word.size() < 3 || at == std::string_view::npos ? 0 : static_cast<int>(at / 4 + 1);
}

// "Feb 3, 2031 405 PM", with the day first or second, and a clock of 12 or 24 hours.
std::optional<std::string> brightspace_time(std::string_view text) {
  std::string plain = replace_all(replace_all(text, "\u202F", " "), "\u00A0", " ");
  std::erase_if(plain, [](char c) { return c == ',' || c == '.' || c == ':' || c == '_'; });
  Words words = split(to_lower(plain), ' ');
  std::erase(words, "");
  if (words.size() < 4 || words.size() > 5 || words[2].size() != 4 || !is_number(words[2]) ||
      !is_number(words[3]) || words[3].size() < 3 || words[3].size() > 4) {
    return std::nullopt;
  }
  if (is_number(words[0])) {
    std::swap(words[0], words[1]);
  }
  int hour = number_in<int>(words[3]) / 100;
  if (words.size() == 5) {
    if ((words[4] != "am" && words[4] != "pm") || hour > 12) {
      return std::nullopt;
    }
    hour = hour % 12 + (words[4] == "pm" ? 12 : 0);
  }
  return local_time(number_in<int>(words[2]), month_named(words[0]), number_in<int>(words[1]), hour,
                    number_in<int>(words[3]) % 100, 0);
}

// Some sites put the student's number before or after the name.
Person brightspace_person(std::string_view text) {
  Person person;
  Words words = split(text, ' ');
  std::erase_if(words, [&](const std::string& word) {
    constexpr long fewest_digits = 5;
    const bool is_id = words.size() > 1 && std::ranges::count_if(word, is_digit) >= fewest_digits;
    if (is_id) {
      person.student_id = word;
    }
    return is_id || word == "-" || word.empty();
  });
  person.name = join(words, " ");
  return person;
}

}  // namespace

std::optional<PlatformName> parse_canvas_name(std::string_view name) {
  const Words words = split(name, '_');
  const std::size_t first = words[0] == "LATE" ? 1 : 0;
  const bool anonymous = words.size() > first + 2 && words[first] == "anon";
  for (std::size_t at = first + 1; at + 1 < words.size(); ++at) {
    const std::string& next = words[at + 1];
    const bool is_entry = at + 2 == words.size() && (next == "text.html" || next == "link.html");
    const bool is_file = at + 2 < words.size() && is_canvas_id(next);
    if (!(anonymous ? at == first + 1 : is_canvas_id(words[at])) || !(is_entry || is_file)) {
      continue;
    }
    const bool marked = at > first + 1 && to_lower(words[at - 1]) == "late";
    PlatformName parsed{.sender = words[at], .marked_late = first == 1 || marked};
    parsed.person = {.name = joined(words, first, marked ? at - 1 : at, "_"),
                     .platform_id = words[at]};
    parsed.upload = number_in<std::uint64_t>(next);
    parsed.file = joined(words, is_entry ? at + 1 : at + 2, words.size(), "_");
    if (parsed.file.empty() || parsed.person.name != to_lower(parsed.person.name)) {
      return std::nullopt;
    }
    return parsed;
  }
  return std::nullopt;
}

std::optional<PlatformName> parse_moodle_name(std::string_view name) {
  const Words words = split(name, '_');
  for (std::size_t at = 2; at + 1 < words.size(); ++at) {
    if (words[at] == "assignsubmission" && is_number(words[at - 1])) {
      return PlatformName{
          .sender = words[at - 1],
          .person = {.name = joined(words, 0, at - 1, "_"), .platform_id = words[at - 1]},
          .file = joined(words, at + 2, words.size(), "_")};
    }
  }
  return std::nullopt;
}

std::optional<PlatformName> parse_blackboard_name(std::string_view name) {
  constexpr std::string_view mark = "_attempt_";
  constexpr std::size_t time_length = 19;
  for (auto at = name.find(mark); at != std::string_view::npos; at = name.find(mark, at + 1)) {
    const std::string_view rest = name.substr(at + mark.size());
    const Words parts = split(rest.substr(0, time_length), '-');
    if (rest.size() < time_length + 2 || parts.size() != 6 || parts[0].size() != 4 ||
        !std::ranges::all_of(parts, is_number)) {
      continue;
    }
    const auto part = [&](std::size_t index) { return number_in<int>(parts[index]); };
    const auto time = local_time(part(0), part(1), part(2), part(3), part(4), part(5));
    const std::string_view tail = rest.substr(time_length);
    if (time && (tail == ".txt" || tail.starts_with('_'))) {
      return PlatformName{.sender = std::string(name.substr(0, at)),
                          .submitted_at = *time,
                          .file = std::string(tail == ".txt" ? "" : tail.substr(1))};
    }
  }
  return std::nullopt;
}

std::optional<PlatformName> parse_brightspace_name(std::string_view name) {
  const auto start = name.find(" - ");
  const Words ids = split(name.substr(0, start), '-');
  if (start == std::string_view::npos || ids.size() != 2 || !std::ranges::all_of(ids, is_number)) {
    return std::nullopt;
  }
  const std::string_view rest = name.substr(start + 3);
  const auto split_at = [&](std::size_t dash) {
    const std::size_t end = std::min(rest.find(" - ", dash + 2), rest.size());
    PlatformName parsed{.sender = join(ids, "-"),
                        .person = brightspace_person(rest.substr(0, dash)),
                        .file = std::string(rest.substr(std::min(end + 3, rest.size())))};
    parsed.person.platform_id = ids[0];
    parsed.submitted_at = brightspace_time(rest.substr(dash + 2, end - dash - 2)).value_or("");
    return parsed;
  };
  for (auto dash = rest.find("- "); dash != std::string_view::npos;
       dash = rest.find("- ", dash + 1)) {
    if (PlatformName parsed = split_at(dash); !parsed.submitted_at.empty()) {
      return parsed;
    }
  }
  // A date in another language leaves the time unknown.
  const auto dash = rest.find(" - ");
  return dash == std::string_view::npos ? std::nullopt : std::optional(split_at(dash + 1));
}

std::string safe_id(std::string_view name) {
  constexpr std::size_t longest = 120;
  std::string id = printable_line(name);
  std::ranges::replace_if(
      id, [](char c) { return c == '/' || c == '\\'; }, '_');
  if (id.empty() || id.front() == '.' || id.front() == '-') {
    id.insert(0, "_");
  }
  if (id.size() > longest) {
    const std::string mark = '-' + digest_of(id).substr(0, 8);
    id.resize(longest - mark.size());
    while (!is_valid_utf8(id)) {
      id.pop_back();
    }
    id += mark;
  }
  return id;
}

}  // namespace gradekit
