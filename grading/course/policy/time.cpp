#include "grading/course/policy/time.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

// The place, from 1, of the name that `word` is or abbreviates, or 0.
int place_among(std::string_view word, std::string_view names) {
  int place = 0;
  for (const std::string& name : split(names, ' ')) {
    ++place;
    if (word.size() >= 3 && name.starts_with(word)) {
      return place;
    }
  }
  return 0;
}

class TimeReader {
public:
  explicit TimeReader(std::string_view text) : m_original(text), m_text(to_lower(text)) {
    m_text = replace_all(replace_all(m_text, "\u202F", " "), "\u00A0", " ");
  }

  ParsedTime read(const cctz::time_zone& zone, DateOrder order) {
    const auto colon = m_text.find(':');
    if (colon == std::string::npos || colon == 0) {
      fail("it needs a date and a time of day, as in 2031-02-03 23:59:00");
    }
    const auto clock = m_text.find_last_not_of(digits, colon - 1) + 1;
    m_rest = std::string_view(m_text).substr(0, clock);
    const cctz::civil_day day = date(order);
    m_rest = std::string_view(m_text).substr(clock);
    const cctz::civil_second local = cctz::civil_second(day) + seconds_of_day();
    if (const auto offset = explicit_offset()) {
      return {cctz::convert(local - *offset, cctz::utc_time_zone())};
    }
    const auto lookup = zone.lookup(local);
    if (m_rest.empty()) {
      return {std::min(lookup.pre, lookup.post), lookup.pre != lookup.post};
    }
    for (const Instant instant : {lookup.pre, lookup.post}) {
      if (m_rest == to_lower(zone.lookup(instant).abbr)) {
        return {instant};
      }
    }
    fail(fmt::format("'{}' is neither an offset nor the time then in {}", m_rest, zone.name()));
  }

private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error("cannot read the time '{}': {}", abridge(m_original, 100), cause);
  }

  std::string_view take(std::string_view alphabet) {
    const std::string_view run = m_rest.substr(0, m_rest.find_first_not_of(alphabet));
    m_rest.remove_prefix(run.size());
    return run;
  }

  bool skip(std::string_view word) {
    const bool found = m_rest.starts_with(word);
    m_rest.remove_prefix(found ? word.size() : 0);
    return found;
  }

  int number(std::string_view text, int least, int most, std::string_view what) const {
    const int value = text.empty() || text.size() > 4 ? -1 : std::stoi(std::string(text));
    if (value < least || value > most) {
      fail(fmt::format("'{}' is no {}", text, what));
    }
    return value;
  }

  // The numbers of the date, and in `month` the one that is written as a word.
  std::vector<std::string_view> date_parts(int& month) {
    std::vector<std::string_view> numbers;
    for (take(" ,./-"); !m_rest.empty(); take(" ,./-")) {
      if (const std::string_view run = take(digits); !run.empty()) {
        numbers.push_back(run);
        continue;
      }
      const std::string word(take(letters));
      const int named = place_among(word,
                                    "january february march april may june july august september "
                                    "october november december");
      const bool filler =
          contains(" t at of st nd rd th ", ' ' + word + ' ') ||
          place_among(word, "monday tuesday wednesday thursday friday saturday sunday") != 0;
      if (named != 0 && month == 0) {
        month = named;
      } else if (!filler) {
        fail("write the date as in 2031-02-03");
      }
    }
    if (numbers.size() != (month == 0 ? 3U : 2U)) {
      fail("the date needs a year, a month and a day");
    }
    return numbers;
  }

  cctz::civil_day date(DateOrder order) {
    const bool dotted = std::ranges::count(m_rest, '.') >= 2;
    int month = 0;
    auto parts = date_parts(month);
    const bool year_first = parts.front().size() == 4;
    const std::string_view year = year_first ? parts.front() : parts.back();
    parts.erase(year_first ? parts.begin() : parts.end() - 1);
    if (month == 0) {
      const int first = number(parts[0], 1, 31, "day or month");
      const int second = number(parts[1], 1, 31, "day or month");
      if (year_first) {
        order = DateOrder::month_first;
      } else if (order == DateOrder::unknown) {
        if (!dotted && (year.size() != 4 || (first <= 12 && second <= 12 && first != second))) {
          fail(R"(set date_order to "day-first" or "month-first" in the policy's [deadline])");
        }
        order = dotted || first > 12 ? DateOrder::day_first : DateOrder::month_first;
      }
      month = number(parts[order == DateOrder::day_first ? 1 : 0], 1, 12, "month");
      parts = {parts[order == DateOrder::day_first ? 0 : 1]};
    }
    const int day = number(parts[0], 1, 31, "day");
    const cctz::civil_day date(
        year.size() == 2 ? 2000 + number(year, 0, 99, "year") : number(year, 1970, 2200, "year"),
        month, day);
    if (date.day() != day) {
      fail("that month has no such day");
    }
    return date;
  }

  int seconds_of_day() {
    const std::string_view hours = take(digits);
    skip(":");
    int seconds = 60 * number(take(digits), 0, 59, "minute");
    if (skip(":")) {
      seconds += number(take(digits), 0, 59, "second");
      if (skip(".") || skip(",")) {
        take(digits);
      }
    }
    take(" ");
    const bool morning = skip("am") || skip("a.m.");
    const bool afternoon = !morning && (skip("pm") || skip("p.m."));
    m_rest = trim(m_rest);
    const int hour = morning || afternoon ? number(hours, 1, 12, "hour") % 12 + (afternoon ? 12 : 0)
                                          : number(hours, 0, 23, "hour");
    return 3600 * hour + seconds;
  }

  std::optional<int> explicit_offset() {
    const bool universal = skip("z") || skip("utc") || skip("gmt");
    const int sign = skip("-") ? -1 : static_cast<int>(skip("+"));
    if (!universal && sign == 0) {
      return std::nullopt;
    }
    int minutes = 0;
    if (sign != 0) {
      const std::string_view run = take(digits);
      const bool joined = run.size() == 4;
      minutes = 60 * number(joined ? run.substr(0, 2) : run, 0, 14, "offset");
      if (joined || skip(":")) {
        minutes += number(joined ? run.substr(2) : take(digits), 0, 59, "offset");
      }
    }
    if (!m_rest.empty()) {
      fail(fmt::format("'{}' follows the offset", m_rest));
    }
    return sign * minutes * 60;
  }

  std::string_view m_original;
  std::string m_text;
  std::string_view m_rest;
};

}  // namespace

cctz::time_zone load_time_zone(const std::string& name) {
  cctz::time_zone zone;
  const bool is_place = contains(name, "/") && !name.starts_with('/') && !contains(name, "..");
  if (name != "UTC" && !(is_place && cctz::load_time_zone(name, &zone))) {
    throw Error(
        "unknown time zone '{}': name it as the tzdata package does, such as America/New_York",
        name);
  }
  return zone;
}

ParsedTime parse_time(std::string_view text, const cctz::time_zone& zone, DateOrder order) {
  return TimeReader(trim(text)).read(zone, order);
}

std::string format_time(Instant instant, const cctz::time_zone& zone) {
  return cctz::format("%Y-%m-%dT%H:%M:%S%Ez", instant, zone);
}

Instant add_days(Instant instant, int days, const cctz::time_zone& zone) {
  if (days == 0) {
    return instant;
  }
  // Where the clocks change at that very time, the later reading favours the student.
  const auto lookup = zone.lookup(cctz::convert(instant, zone) + 86400LL * days);
  return std::max(lookup.pre, lookup.post);
}

int days_after(Instant due, Instant time, const cctz::time_zone& zone) {
  int days = std::max(0, static_cast<int>((time - due).count() / 86400) - 1);
  while (time > add_days(due, days, zone)) {
    ++days;
  }
  return days;
}

}  // namespace gradekit
