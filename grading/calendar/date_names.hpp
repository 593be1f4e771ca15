#pragma once

#include <span>

namespace gradekit {

struct DateName {
  enum Kind { month, weekday, half_day };

  const char* language;  ///< Such as "nl"
  Kind kind;
  int number;  ///< A month's, from 1. For a half day, 1 is before noon and 2 after
  const char* text;
};

/// From ICU, for every language that has a two-letter code. list_date_names_main.cpp writes it.
std::span<const DateName> date_names();

}  // namespace gradekit
