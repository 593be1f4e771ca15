#pragma once

// Dates as a platform writes them for its reader, in any language.

#include <optional>
#include <string>
#include <string_view>

namespace gradekit {

struct LocalTime {
  int year = 0;
  int month = 0;
  int day = 0;
  int hour = 0;
  int minute = 0;
  int second = 0;

  /// "2031-02-03T16:05:00", or an empty string if there is no such date or time of day.
  std::string iso() const;
};

struct WrittenTime {
  std::string local;  ///< LocalTime::iso()
  std::string rest;   ///< What follows and was not understood, such as a time zone
};

/// Reads a date and then a time of day: "lundi 3 février 2031, 16:05", "3 okt 2031 405 PM" or
/// "2031年2月3日 下午4:05". The month must be named, unless the year comes first. Nothing for other
/// text, or if the words fit two languages that mean different months by them.
std::optional<WrittenTime> read_written_time(std::string_view text);

}  // namespace gradekit
