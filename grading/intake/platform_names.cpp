#include "grading/intake/platform_names.hpp"

#include <algorithm>

#include "grading/calendar/written_time.hpp"
#include "grading/intake/name_words.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// "2031-02-03-16-05-06", and then `ending`. Empty for other text.
std::string blackboard_time(std::string_view text, std::string_view ending) {
  constexpr std::size_t length = 19;
  const Words parts = split(text.substr(0, length), '-');
  if (text.size() < length || text.substr(length) != ending || parts.size() != 6 ||
      !std::ranges::all_of(parts, is_number)) {
    return "";
  }
  const auto part = [&](std::size_t index) { return static_cast<int>(number_in(parts[index])); };
  return LocalTime{part(0), part(1), part(2), part(3), part(4), part(5)}.iso();
}

// Empty if it cannot be read. An unknown word after a morning's time may mean the afternoon.
std::string brightspace_time(std::string_view text) {
  const auto time = read_written_time(text);
  const bool is_sure =
      time && (time->rest.empty() || time->local.substr(time->local.find('T')) > "T13");
  return is_sure ? time->local : "";
}

// A day, a year and a clock have this many digits, and unlike a student's number a space too.
bool looks_like_time(std::string_view text) {
  return std::ranges::count_if(text, is_digit) >= 6 && contains(trim(text), " ");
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

std::string moodle_return_name(std::string_view name, const std::string& number) {
  // Moodle cuts the name at each '_', and skips one that starts with '.' or '~'.
  std::string words = replace_all(safe_id(name), "_", " ");
  words.erase(0, words.find_first_not_of(".~ "));
  return number.empty() ? "" : (words.empty() ? "Participant" : words) + '_' + number;
}

std::optional<PlatformName> parse_moodle_name(std::string_view name) {
  const Words words = split(name, '_');
  for (std::size_t at = 1; at + 1 < words.size(); ++at) {
    // Those who are in no group share a submission that has no number.
    if (words[at] == "assignsubmission" && (at == 1 || is_number(words[at - 1]))) {
      const Person person = {.name = joined(words, 0, std::max<std::size_t>(at - 1, 1)),
                             .platform_id = at == 1 ? "" : words[at - 1]};
      return PlatformName{.sender = words[at - 1],
                          .person = person,
                          .part = words[at + 1],
                          .file = joined(words, at + 2, words.size()),
                          .return_name = moodle_return_name(person.name, person.platform_id)};
    }
  }
  return std::nullopt;
}

std::optional<PlatformName> parse_blackboard_name(std::string_view name) {
  const Words words = split(name, '_');
  for (std::size_t at = 2; at < words.size(); ++at) {
    const bool is_receipt = at + 1 == words.size();
    const std::string time = blackboard_time(words[at], is_receipt ? ".txt" : "");
    const std::string file = joined(words, at + 1, words.size());
    // An unknown word counts only after both a title and a username.
    const bool is_attempt = words[at - 1] == "attempt" || (at > 2 && !is_number(words[at - 1]));
    if (!time.empty() && is_attempt && (is_receipt || !file.empty())) {
      return PlatformName{.sender = joined(words, 0, at - 1),
                          .attempt = time,
                          .submitted_at = time,
                          .part = words[at - 1],
                          .file = file};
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
    parsed.attempt = rest.substr(dash + 2, end - dash - 2);
    parsed.submitted_at = brightspace_time(parsed.attempt);
    parsed.return_name = name.substr(0, start + 3 + end);
    return parsed;
  };
  // A name may hold a dash too. Failing a date that can be read, take the first that looks like
  // one.
  std::optional<PlatformName> best;
  for (auto dash = rest.find("- "); dash != std::string_view::npos;
       dash = rest.find("- ", dash + 1)) {
    PlatformName parsed = split_at(dash);
    if (!parsed.submitted_at.empty()) {
      return parsed;
    }
    if (!best || (!looks_like_time(best->attempt) && looks_like_time(parsed.attempt))) {
      best = std::move(parsed);
    }
  }
  return best;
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
