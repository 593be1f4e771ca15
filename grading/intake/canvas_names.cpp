#include "grading/intake/canvas_names.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "grading/intake/name_words.hpp"

namespace gradekit {
namespace {

using Readings = std::vector<PlatformName>;

bool is_id(std::string_view text) {
  return is_number(text) && text.front() != '0';
}

// With "question" at `at`. The user's id is joined to the end of the name.
std::optional<PlatformName> quiz_reading(const Words& words, std::size_t at) {
  if (words[at] != "question" || at + 3 >= words.size() || !is_id(words[at + 1]) ||
      !is_id(words[at + 2])) {
    return std::nullopt;
  }
  const std::string who = joined(words, 0, at);
  const std::string id = who.substr(who.find_last_not_of("0123456789") + 1);
  if (id.empty()) {
    return std::nullopt;
  }
  return PlatformName{.sender = id,
                      .person = {.name = who.substr(0, who.size() - id.size()), .platform_id = id},
                      .upload = number_in(words[at + 2]),
                      .part = words[at + 1],
                      .file = joined(words, at + 3, words.size())};
}

// With the user's id at `at`.
std::optional<PlatformName> assignment_reading(const Words& words, std::size_t at) {
  const std::size_t first = words[0] == "LATE" ? 1 : 0;
  const bool anonymous = words.size() > first + 2 && words[first] == "anon";
  const std::string& next = words[at + 1];
  const bool is_entry = at + 2 == words.size() && (next == "text.html" || next == "link.html");
  const bool is_file = at + 2 < words.size() && is_id(next);
  if (at <= first || !(anonymous ? at == first + 1 : is_id(words[at])) || !(is_entry || is_file)) {
    return std::nullopt;
  }
  const bool marked = at > first + 1 && to_lower(words[at - 1]) == "late";
  PlatformName parsed{
      .sender = words[at],
      .person = {.name = joined(words, first, marked ? at - 1 : at), .platform_id = words[at]},
      .marked_late = first == 1 || marked,
      .upload = number_in(next),
      .file = joined(words, is_entry ? at + 1 : at + 2, words.size())};
  if (is_file) {
    // Canvas takes the first two numbers of what comes back for these ids.
    const std::string name = replace_all(parsed.person.name, "_", "");
    parsed.return_name = fmt::format("{}{}_{}_{}", name.empty() || is_number(name) ? "group" : "",
                                     name, words[at], next);
  }
  return parsed;
}

// The first reading, and those that take the numbers after it for the ids instead.
Readings readings_of(std::string_view name) {
  const Words words = split(name, '_');
  Readings readings;
  for (std::size_t at = 1; at + 1 < words.size(); ++at) {
    auto reading = quiz_reading(words, at);
    const bool is_quiz = reading && readings.empty();
    reading = is_quiz ? reading : assignment_reading(words, at);
    const bool fits =
        reading && !reading->file.empty() && reading->person.name == to_lower(reading->person.name);
    if (fits) {
      readings.push_back(*reading);
    }
    if (is_quiz || (fits ? reading->marked_late : !readings.empty())) {
      break;
    }
  }
  return readings;
}

// Files that were uploaded in the same weeks have ids of the same size.
const PlatformName& nearest_to(std::uint64_t usual_upload, const Readings& readings) {
  return *std::ranges::min_element(readings, {}, [&](const PlatformName& reading) {
    return std::abs(std::log(static_cast<double>(reading.upload + 1)) -
                    std::log(static_cast<double>(usual_upload)));
  });
}

}  // namespace

std::optional<PlatformName> parse_canvas_name(std::string_view name) {
  const Readings readings = readings_of(name);
  return readings.empty() ? std::nullopt : std::optional(readings.front());
}

void settle_canvas_names(std::vector<Upload>& uploads) {
  std::vector<std::uint64_t> sure;
  std::map<std::string, std::set<std::string>> numbers_after;
  for (const auto& [item, name] : uploads) {
    numbers_after[name.person.name].insert(name.sender);
    if (name.upload != 0 && readings_of(item.name).size() == 1) {
      sure.push_back(name.upload);
    }
  }
  std::ranges::sort(sure);
  for (auto& [item, name] : uploads) {
    const Readings readings = readings_of(item.name);
    if (readings.size() == 1) {
      continue;
    }
    // A site has far more files than users, and a group's number is small.
    const PlatformName& largest = *std::ranges::max_element(readings, {}, &PlatformName::upload);
    const bool is_small = name.sender.size() < 3 || name.upload < number_in(name.sender);
    if (readings.back().upload == 0) {
      name = readings.back();
    } else if (!sure.empty()) {
      name = nearest_to(sure[sure.size() / 2], readings);
    } else if (numbers_after[name.person.name].size() > 1) {
      name = largest;
    } else if (is_small && &largest != &readings.front()) {
      name = largest;
      name.doubt = fmt::format("In {}, '{}' was taken for a group's name and {} for the user's id.",
                               item.name, name.person.name, name.sender);
    }
  }
}

}  // namespace gradekit
