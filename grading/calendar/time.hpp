#pragma once

#include <cctz/time_zone.h>

#include <optional>
#include <string>
#include <string_view>

namespace gradekit {

using Instant = cctz::time_point<cctz::seconds>;

Instant time_now();

/// How to read 03/04/2031.
enum class DateOrder { unknown, day_first, month_first };

/// Such as "Europe/Paris" or "UTC". Anything else is an Error, an abbreviation too, since "EST"
/// would stay on winter time.
cctz::time_zone load_time_zone(const std::string& name);

struct ParsedTime {
  Instant instant;
  /// The clocks skip this time or show it twice. `instant` is then the earlier reading.
  bool doubtful = false;
};

/// Reads a date and a time of day, as ISO 8601 or as platforms and spreadsheets write them in
/// any language. Without an offset they are in `zone`. It throws an Error with the cause, and never
/// guesses which number is the month.
ParsedTime parse_time(std::string_view text, const cctz::time_zone& zone, DateOrder order);

/// ISO 8601 alone, as downloads and our own files hold it. With no offset it is in UTC.
std::optional<Instant> parse_iso_time(std::string_view text);

/// "2031-02-03T16:05:00Z"
std::string format_utc(Instant instant);
/// ISO 8601 with the zone's offset.
std::string format_time(Instant instant, const cctz::time_zone& zone);

/// For people: "2031-02-03 23:59:00 CET".
std::string clock_time(Instant instant, const cctz::time_zone& zone);

/// The same time on the clock, so a day across a change of daylight saving has 23 or 25 hours.
Instant add_days(Instant instant, int days, const cctz::time_zone& zone);

/// How many such days after `due` have begun at `time`. Zero up to and including `due`.
int days_after(Instant due, Instant time, const cctz::time_zone& zone);

}  // namespace gradekit
