#include "grading/calendar/written_time.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <vector>

#include "grading/calendar/date_names.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

/// A run of digits, or of letters in lower case.
struct Token {
  std::string text;
  bool is_number = false;
  std::size_t start = 0;
  std::size_t end = 0;

  int value() const { return text.size() <= 4 ? std::stoi(text) : -1; }
};

using Tokens = std::vector<Token>;

Tokens tokens_of(std::string_view text) {
  // These follow the numbers of a Chinese, Japanese or Korean date, with no space.
  constexpr std::u32string_view units = U"年月日년월일";
  Tokens tokens;
  for (std::size_t at = 0, length = 1; at < text.size(); at += length) {
    utf8proc_int32_t code = 0;
    length = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at),
                            static_cast<utf8proc_ssize_t>(text.size() - at), &code)));
    const bool is_digit = code >= '0' && code <= '9';
    const char category = code < 0 ? ' ' : *utf8proc_category_string(code);
    const bool adjoins = !tokens.empty() && tokens.back().end == at;
    const bool is_unit = adjoins && tokens.back().is_number &&
                         units.find(static_cast<char32_t>(code)) != std::u32string_view::npos;
    if (is_unit || (!is_digit && category != 'L' && category != 'M')) {
      continue;
    }
    if (!adjoins || tokens.back().is_number != is_digit) {
      tokens.push_back({"", is_digit, at});
    }
    utf8proc_uint8_t bytes[4];
    tokens.back().text.append(bytes, bytes + utf8proc_encode_char(utf8proc_tolower(code), bytes));
    tokens.back().end = at + length;
  }
  return tokens;
}

std::string run_together(const Tokens& tokens) {
  std::string text;
  for (const Token& token : tokens) {
    text += token.text;
  }
  return text;
}

// By the word that tells: "febrer" of "de febrer", "segunda" of "segunda-feira", "pm" of "p. m.".
const std::multimap<std::string, const DateName*>& names_by_word() {
  static const auto names = [] {
    std::multimap<std::string, const DateName*> index;
    for (const DateName& name : date_names()) {
      if (const Tokens words = tokens_of(name.text); !words.empty()) {
        index.emplace(name.kind == DateName::month     ? words.back().text
                      : name.kind == DateName::weekday ? words.front().text
                                                       : run_together(words),
                      &name);
      }
    }
    return index;
  }();
  return names;
}

// The month that `word` names, or 0. Where languages differ, as over "listopada", those that also
// know the date's weekday are believed, and of those English first.
int month_of(const std::string& word, const Tokens& date) {
  std::map<std::string_view, std::set<int>> by_language;
  std::set<std::string_view> with_weekday;
  for (const Token& token : date) {
    for (auto [hit, end] = names_by_word().equal_range(token.text); hit != end; ++hit) {
      const DateName& name = *hit->second;
      if (name.kind == DateName::month && token.text == word) {
        by_language[name.language].insert(name.number);
      } else if (name.kind == DateName::weekday && token.text != word) {
        with_weekday.insert(name.language);
      }
    }
  }
  const auto lacks_weekday = [&](const auto& entry) { return !with_weekday.contains(entry.first); };
  if (!std::ranges::all_of(by_language, lacks_weekday)) {
    std::erase_if(by_language, lacks_weekday);
  }
  std::set<int> months;
  for (auto& [language, named] : by_language) {
    if (language == "en" || !by_language.contains("en")) {
      months.merge(named);
    }
  }
  return months.size() == 1 ? *months.begin() : 0;
}

// 1 before noon, 2 after, and 0 if `word` says neither.
int half_day_of(const std::string& word) {
  std::set<int> halves;
  for (auto [hit, end] = names_by_word().equal_range(word); hit != end; ++hit) {
    if (hit->second->kind == DateName::half_day) {
      halves.insert(hit->second->number);
    }
  }
  return halves.size() == 1 ? *halves.begin() : 0;
}

using Place = Tokens::const_iterator;

// Reads "16:05:06", "16 h 05" or "405", which starts at `hour`, and a half day on either side.
std::optional<WrittenTime> with_clock(LocalTime time, std::string_view text, const Tokens& tokens,
                                      Place hour) {
  Place last = hour;
  if (hour->text.size() > 2) {
    time.hour = hour->value() / 100;
    time.minute = hour->value() % 100;
  } else {
    last = std::find_if(hour + 1, tokens.end(), [](const Token& next) { return next.is_number; });
    if (last == tokens.end() || last->text.size() != 2) {
      return std::nullopt;
    }
    time.hour = hour->value();
    time.minute = last->value();
    if (last + 1 != tokens.end() && last[1].is_number && text[last->end] == ':') {
      time.second = (++last)->value();
    }
  }
  std::string rest(trim(text.substr(last->end)));
  int half = half_day_of(run_together({last + 1, tokens.end()}));
  if (half != 0) {
    rest.clear();
  } else {
    half = half_day_of(hour[-1].text);
  }
  const bool is_offset = text[hour->start - 1] == '+' || text[hour->start - 1] == '-';
  if (is_offset || (half != 0 && time.hour > 12)) {
    return std::nullopt;
  }
  time.hour = half == 0 ? time.hour : time.hour % 12 + (half - 1) * 12;
  return time.iso().empty() ? std::nullopt : std::optional(WrittenTime{time.iso(), rest});
}

}  // namespace

std::string LocalTime::iso() const {
  const auto within = [](int value, int least, int most) {
    return value >= least && value <= most;
  };
  const bool exists = within(year, 1970, 2200) && within(month, 1, 12) && within(day, 1, 31) &&
                      (std::chrono::year(year) / month / day).ok() && within(hour, 0, 23) &&
                      within(minute, 0, 59) && within(second, 0, 60);
  return exists ? fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}", year, month, day, hour, minute,
                              second)
                : "";
}

std::optional<WrittenTime> read_written_time(std::string_view text) {
  const Tokens tokens = tokens_of(text);
  std::vector<Place> numbers;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token->is_number) {
      numbers.push_back(token);
    }
  }
  if (numbers.size() < 3) {
    return std::nullopt;
  }
  const bool year_first = numbers[0]->text.size() == 4;
  const int year = numbers[year_first ? 0 : 1]->value();
  const bool adjacent = numbers[0] + 1 == numbers[1];
  if (year_first && adjacent) {
    return numbers.size() < 4 ? std::nullopt
                              : with_clock({year, numbers[1]->value(), numbers[2]->value()}, text,
                                           tokens, numbers[3]);
  }
  // The month stands between the first two numbers, or else just before them.
  std::set<int> months;
  for (auto word = adjacent && numbers[0] != tokens.begin() ? numbers[0] - 1 : numbers[0];
       word != numbers[1]; ++word) {
    months.insert(month_of(word->text, tokens));
  }
  months.erase(0);
  if (months.size() != 1) {
    return std::nullopt;
  }
  return with_clock({year, *months.begin(), numbers[year_first ? 1 : 0]->value()}, text, tokens,
                    numbers[2]);
}

}  // namespace gradekit
