#include "grading/course/policy/policy.hpp"

#include <algorithm>

#include "grading/course/roster/csv.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr int most_points = 1'000'000;

Mention optional_mention(const Table& table, std::string_view key) {
  return table.has(key) ? read_mention(table, key) : Mention();
}

std::string reason(const Table& table) {
  return printable(read_mention(table, "reason").text);
}

template <class Number>
Number within(const Table& table, std::string_view key, Number value, int least, int most) {
  if (value < least || value > most) {
    table.reject(key, fmt::format("'{}' must be from {} to {}", key, least, most));
  }
  return value;
}

double penalty(const Table& table, std::string_view key, double max_score) {
  if (!table.is_text(key)) {
    return within(table, key, table.number(key, 0), 0, most_points);
  }
  const std::string text(trim(table.text(key)));
  const auto percent = parse_number(text.substr(0, text.size() - 1));
  if (!text.ends_with('%') || !percent) {
    table.reject(key, fmt::format("'{}' is a number of points, or a share such as \"10%\"", key));
  }
  return within(table, key, *percent, 0, 100) * max_score / 100;
}

Instant due_time(const Table& table, const Policy& policy, std::string_view key = "due") {
  const std::string text = table.text(key);
  ParsedTime time;
  try {
    time = parse_time(text, policy.zone, policy.date_order);
  } catch (const Error& error) {
    table.reject(key, error.what());
  }
  if (time.doubtful) {
    table.reject(key, fmt::format("the clocks of {} skip or repeat this time: add its offset",
                                  policy.zone.name()));
  }
  return time.instant;
}

void read_deadline(const Table& table, Policy& policy, double max_score, bool has_zone) {
  if (!has_zone || table.has("time_zone")) {
    policy.zone = read_time_zone(table);
  }
  if (table.has("date_order")) {
    const std::string order = table.text("date_order");
    if (order != "day-first" && order != "month-first") {
      table.reject("date_order", R"('date_order' is "day-first" or "month-first")");
    }
    policy.date_order = order == "day-first" ? DateOrder::day_first : DateOrder::month_first;
  }
  Deadline deadline;
  deadline.due = due_time(table, policy);
  deadline.grace_minutes = read_count(table, "grace_minutes", 0, 100'000);
  deadline.penalty_per_day = penalty(table, "penalty_per_day", max_score);
  if (table.has("penalty_cap")) {
    deadline.penalty_cap = penalty(table, "penalty_cap", max_score);
  }
  deadline.time_column = optional_mention(table, "time_column");
  deadline.overrules_platform = table.flag("overrule_platform");
  const std::string late_commits = table.text("late_commits", "penalise");
  if (late_commits != "penalise" && late_commits != "ignore") {
    table.reject("late_commits", R"('late_commits' is "penalise" or "ignore")");
  }
  deadline.ignores_late_commits = late_commits == "ignore";
  const Table sections = table.table("sections");
  for (const std::string& name : sections.keys()) {
    deadline.sections.push_back({{name, sections.where(name)}, due_time(sections, policy, name)});
  }
  policy.deadline = deadline;
}

Extension read_extension(const Table& table, const Policy& policy) {
  if (!policy.deadline) {
    table.reject("", "an extension needs a [deadline]");
  }
  if (table.has("days") == table.has("due")) {
    table.reject("", "an extension has either 'days' or 'due'");
  }
  // An extension's reason may be private, so no report shows it.
  table.text("reason", "");
  const Instant usual = policy.deadline->due;
  const int days = table.has("days") ? read_count(table, "days", 1, 999) : 0;
  const Instant due = days > 0 ? add_days(usual, days, policy.zone) : due_time(table, policy);
  if (due < usual && std::ranges::all_of(policy.deadline->sections,
                                         [&](const auto& section) { return due < section.due; })) {
    table.reject("due", "this extension ends before the deadline");
  }
  return {read_mention(table, "student"), due, days};
}

Team read_team(const Table& table) {
  Team team = {{}, optional_mention(table, "submission")};
  for (const std::string& member : table.texts("members")) {
    team.members.push_back({std::string(trim(member)), table.where("members")});
    if (team.members.back().text.empty()) {
      table.reject("members", "one of the members is empty");
    }
  }
  if (team.members.size() < 2) {
    table.reject("members", "a team needs 'members', a list of at least two students");
  }
  return team;
}

}  // namespace

Mention read_mention(const Table& table, std::string_view key) {
  const std::string text(trim(table.text(key)));
  if (text.empty()) {
    table.reject(key, fmt::format("'{}' is empty", key));
  }
  return {text, table.where(key)};
}

int read_count(const Table& table, std::string_view key, int least, int most, int fallback) {
  return static_cast<int>(within(table, key, table.integer(key, fallback), least, most));
}

cctz::time_zone read_time_zone(const Table& table) {
  const std::string zone = table.text("time_zone");
  try {
    return load_time_zone(zone);
  } catch (const Error& error) {
    table.reject("time_zone", error.what());
  }
}

Policy parse_policy(std::string_view bytes, const std::string& name, double max_score,
                    const std::optional<cctz::time_zone>& zone) {
  if (trim(bytes).empty()) {
    throw Error("{} is empty. To grade with no policy, pass --policy none", name);
  }
  const Table top = Table::parse(bytes, name);
  if (top.integer("format", 1) != 1) {
    top.reject("format", "this gradekit reads format 1");
  }
  Policy policy;
  policy.zone = zone.value_or(policy.zone);
  policy.zero_if_missing = top.flag("zero_if_missing");
  if (top.has("deadline")) {
    read_deadline(top.table("deadline"), policy, max_score, zone.has_value());
  }
  for (const Table& table : top.tables("extension")) {
    policy.extensions.push_back(read_extension(table, policy));
  }
  for (const Table& table : top.tables("manual")) {
    policy.points.push_back(
        {read_mention(table, "student"),
         within(table, "points", table.number("points"), -most_points, most_points),
         table.flag("extra_credit"), reason(table)});
  }
  for (const Table& table : top.tables("override")) {
    policy.overrides.push_back(
        {read_mention(table, "student"),
         within(table, "score", table.number("score"), 0, most_points),
         within(table, "extra_credit", table.number("extra_credit", 0), 0, most_points),
         reason(table)});
  }
  for (const Table& table : top.tables("team")) {
    policy.teams.push_back(read_team(table));
  }
  for (const Table& table : top.tables("match")) {
    policy.matches.push_back({read_mention(table, "submission"), read_mention(table, "student")});
  }
  top.reject_unknown_keys();
  return policy;
}

}  // namespace gradekit
