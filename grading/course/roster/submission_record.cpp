#include "grading/course/roster/submission_record.hpp"

#include <vector>

#include "grading/calendar/written_time.hpp"
#include "grading/course/roster/csv.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using State = SubmissionRecord::State;

State state_named(std::string_view words) {
  const std::pair<std::string_view, State> states[] = {{"no submission", State::none},
                                                       {"submitted", State::submitted},
                                                       {"draft", State::draft},
                                                       {"reopened", State::reopened}};
  for (const auto& [start, state] : states) {
    if (words.starts_with(start)) {
      return state;
    }
  }
  return State::unknown;
}

// "1 day 3 hours late". Moodle gives the largest unit and the next, and drops the rest.
LateBy read_late_by(const std::string& text) {
  constexpr struct {
    std::string_view name;
    std::int64_t seconds;
    std::int64_t next;
  } units[] = {{"year", 365L * 86400, 86400},
               {"day", 86400, 3600},
               {"hour", 3600, 60},
               {"min", 60, 1},
               {"sec", 1, 1}};
  const std::vector<std::string> words = split(text, ' ');
  std::int64_t total = 0;
  std::int64_t precision = 0;
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    const double count = parse_number(words[at]).value_or(0);
    for (const auto& [name, seconds, next] : units) {
      if (count >= 1 && count < 1000 && words[at + 1].starts_with(name)) {
        total += static_cast<std::int64_t>(count) * seconds;
        precision = std::max(precision, next);
      }
    }
  }
  return total == 0
             ? LateBy::of_mark(true)
             : LateBy{std::chrono::seconds(total), std::chrono::seconds(total + precision - 1)};
}

}  // namespace

LateBy LateBy::of_mark(bool is_late) {
  return is_late ? LateBy{std::chrono::seconds(1)} : LateBy{{}, std::chrono::seconds(0)};
}

SubmissionRecord parse_moodle_status(std::string_view status) {
  const std::vector<std::string> parts = split(replace_all(trim(status), " - ", "\n"), '\n');
  if (parts.empty()) {
    return {};
  }
  SubmissionRecord record = {state_named(to_lower(parts.front()))};
  // A draft was not handed in, so the lack of a mark does not say that it was on time.
  if (record.state == State::submitted) {
    record.late_by = LateBy::of_mark(false);
  }
  for (std::size_t index = 1; index < parts.size(); ++index) {
    const std::string& part = parts[index];
    if ((record.late_by || record.state == State::draft) && part.ends_with(" late")) {
      record.late_by = read_late_by(part);
    } else if (part.starts_with("Extension") && contains(part, ": ")) {
      record.extension = part.substr(part.find(": ") + 2);
    } else if (const auto time = read_written_time(part)) {
      // In any language, only an extension has a date.
      record.extension = time->local;
    }
  }
  return record;
}

}  // namespace gradekit
