#include "grading/calendar/time.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include <chrono>
#include "grading/calendar/written_time.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Dates are matched after `plain_date`, and times of day without their spaces.
constexpr const char* unambiguous_dates[] = {"%Y/%m/%d", "%Y/%B/%d", "%d/%B/%Y",
                                             "%B/%d/%Y", "%d/%B/%y", "%B/%d/%y"};
constexpr const char* day_first_dates[] = {"%d/%m/%Y", "%d/%m/%y"};
constexpr const char* month_first_dates[] = {"%m/%d/%Y", "%m/%d/%y"};
constexpr const char* times_of_day[] = {"%H:%M", "%H:%M:%S", "%I:%M%p", "%I:%M:%S%p"};
constexpr const char* midnight_at_offset[] = {"%Ez"};

// By the first format that fits. Fields that it lacks are those of 1970-01-01 00:00:00 UTC.
std::optional<cctz::civil_second> match(const std::string& text,
                                        std::span<const char* const> formats) {
  for (const char* format : formats) {
    Instant instant;
    if (cctz::parse(format, text, cctz::utc_time_zone(), &instant)) {
      const cctz::civil_second time = cctz::convert(instant, cctz::utc_time_zone());
      // %Y alone would take "3" for a year.
      if (!contains(format, "%Y") || (time.year() >= 1970 && time.year() <= 2200)) {
        return time;
      }
    }
  }
  return std::nullopt;
}

// "3/february/2031" for "monday, 3rd of february 2031 at".
std::string plain_date(std::string date) {
  static const RE2 word(R"([a-z]+)");
  static const RE2 filler(R"(\b(t|at|of|st|nd|rd|th|(mon|tue|wed|thu|fri|sat|sun)[a-z]*)\b)");
  static const RE2 separator(R"([ ,./-]+)");
  RE2::GlobalReplace(&date, word, R"( \0 )");
  RE2::GlobalReplace(&date, filler, " ");
  RE2::GlobalReplace(&date, separator, " ");
  return replace_all(std::string(trim(replace_all(date, "sept ", "sep "))), " ", "/");
}

cctz::civil_second read_date(const std::string& text, DateOrder order) {
  const std::string date = plain_date(text);
  if (const auto day = match(date, unambiguous_dates)) {
    return *day;
  }
  if (order == DateOrder::unknown && std::ranges::count(text, '.') >= 2) {
    order = DateOrder::day_first;
  }
  std::set<cctz::civil_second> readings;
  if (const auto day = match(date, day_first_dates); day && order != DateOrder::month_first) {
    readings.insert(*day);
  }
  if (const auto day = match(date, month_first_dates); day && order != DateOrder::day_first) {
    readings.insert(*day);
  }
  if (readings.empty()) {
    throw Error("that is no date: write one as in 2031-02-03");
  }
  // A short year may as well come first, if a month follows it.
  const bool may_start_with_year =
      date.size() - date.rfind('/') <= 3 && std::stoi(split(date, '/').at(1)) <= 12;
  if (order == DateOrder::unknown && (may_start_with_year || readings.size() > 1)) {
    throw Error(R"(set date_order to "day-first" or "month-first" in the policy's [deadline])");
  }
  return *readings.begin();
}

// `suffix` is an offset, the zone's abbreviation at that time, or empty.
ParsedTime place_in_zone(cctz::civil_second local, const std::string& suffix,
                         const cctz::time_zone& zone) {
  const auto lookup = zone.lookup(local);
  if (suffix.empty()) {
    return {std::min(lookup.pre, lookup.post), lookup.pre != lookup.post};
  }
  static const RE2 universal(R"(^(z|utc|gmt)$)");
  static const RE2 loose_offset(R"(^(?:z|utc|gmt)?([+-])(?:(\d\d.*)|(\d(?::.*)?))$)");
  std::string offset = RE2::FullMatch(suffix, universal) ? "+00" : suffix;
  if (std::string sign, full, brief; RE2::FullMatch(offset, loose_offset, &sign, &full, &brief)) {
    offset = sign + (full.empty() ? "0" + brief : full);
  }
  if (const auto midnight = match(offset, midnight_at_offset)) {
    return {cctz::convert(local + (*midnight - cctz::civil_second()), cctz::utc_time_zone())};
  }
  for (const Instant instant : {lookup.pre, lookup.post}) {
    if (suffix == to_lower(zone.lookup(instant).abbr)) {
      return {instant};
    }
  }
  throw Error("'{}' is neither an offset nor the time then in {}", suffix, zone.name());
}

ParsedTime read_time(const std::string& text, const cctz::time_zone& zone, DateOrder order) {
  static const RE2 parts(R"((.*?)(\d+:\d+(?::\d+)?)(?:[.,]\d*)? *(?:([ap])(?:m|\.m\.))? *(.*))");
  std::string date;
  std::string clock;
  std::string half_day;
  std::string suffix;
  if (!RE2::FullMatch(text, parts, &date, &clock, &half_day, &suffix)) {
    throw Error("it needs a date and a time of day, as in 2031-02-03 23:59:00");
  }
  clock += half_day.empty() ? "" : half_day + "m";
  const auto time = match(clock, times_of_day);
  if (!time) {
    throw Error("'{}' is no time of day", clock);
  }
  return place_in_zone(read_date(date, order) + (*time - cctz::civil_second()), suffix, zone);
}

ParsedTime read_in_any_language(const std::string& text, const cctz::time_zone& zone,
                                DateOrder order) {
  try {
    return read_time(text, zone, order);
  } catch (const Error&) {
    const auto written = read_written_time(text);
    if (!written) {
      throw;
    }
    return read_time(to_lower(written->local) + ' ' + written->rest, zone, order);
  }
}

}  // namespace

Instant time_now() {
  return std::chrono::floor<cctz::seconds>(std::chrono::system_clock::now());
}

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
  const std::string spaced = replace_all(replace_all(to_lower(text), "\u202F", " "), "\u00A0", " ");
  try {
    return read_in_any_language(std::string(trim(spaced)), zone, order);
  } catch (const Error& error) {
    throw Error("cannot read the time '{}': {}", abridge(trim(text), 100), error.what());
  }
}

std::optional<Instant> parse_iso_time(std::string_view text) {
  Instant instant;
  for (const char* format : {"%Y-%m-%dT%H:%M:%S%Ez", "%Y-%m-%dT%H:%M:%S"}) {
    if (cctz::parse(format, std::string(text), cctz::utc_time_zone(), &instant)) {
      return instant;
    }
  }
  return std::nullopt;
}

std::string format_utc(Instant instant) {
  return cctz::format("%Y-%m-%dT%H:%M:%SZ", instant, cctz::utc_time_zone());
}

std::string format_time(Instant instant, const cctz::time_zone& zone) {
  return cctz::format("%Y-%m-%dT%H:%M:%S%Ez", instant, zone);
}

std::string clock_time(Instant instant, const cctz::time_zone& zone) {
  return cctz::format("%Y-%m-%d %H:%M:%S %Z", instant, zone);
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
