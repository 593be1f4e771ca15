#include "grading/report/text_overview.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/report/content.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::vector<CheckGroup> rows_of(const Result& result) {
  constexpr std::size_t most_checks_listed = 8;
  if (result.checks.size() > most_checks_listed) {
    return groups_of(result);
  }
  std::vector<CheckGroup> rows;
  for (const CheckResult& check : result.checks) {
    rows.push_back({.name = check.id, .extra_credit = check.extra_credit});
    rows.back().add(check);
  }
  return rows;
}

// A hidden check tells nothing of this, and a skipped one did not run.
bool is_not_started(const CheckGroup& row) {
  return row.passed == 0 && std::ranges::any_of(row.checks, &CheckResult::not_started) &&
         std::ranges::all_of(row.checks, [](const CheckResult* check) {
           return check->not_started || check->hidden || !went_wrong(check->status);
         });
}

std::string mark_of(const TextPage& page, const CheckGroup& row) {
  if (row.undecided == row.checks.size()) {
    return page.paint("?   ", Ink::yellow);
  }
  if (row.passed + row.undecided == row.checks.size()) {
    return row.max_score > 0 ? page.paint("ok  ", Ink::green) : "    ";
  }
  if (std::ranges::all_of(row.checks, [](const CheckResult* check) {
        return check->by_hand || check->status == CheckStatus::passed;
      })) {
    return page.paint("hand", Ink::yellow);
  }
  const bool none_ran = std::ranges::all_of(
      row.checks, [](const CheckResult* check) { return check->status == CheckStatus::skipped; });
  return row.extra_credit || none_ran ? page.paint("--  ", Ink::yellow)
                                      : page.paint("FAIL", Ink::red);
}

std::string points_of(const CheckGroup& row) {
  return row.checks.size() == 1 ? score_of(*row.checks.front()) : out_of(row.score, row.max_score);
}

std::string about(const CheckGroup& row) {
  const std::size_t count = row.checks.size();
  const std::string text =
      count == 1 ? row.checks.front()->title : fmt::format("{} of {} passed", row.passed, count);
  return text + (is_not_started(row) ? " (not started)" : "") +
         (row.extra_credit ? " (extra credit)" : "");
}

std::string remark_on(const Result& result, const CheckResult& check) {
  const std::string& message = check.finding.message;
  if (!is_undecided(check.status)) {
    return check.status == CheckStatus::passed ? message : "";
  }
  const std::string words = status_words(result, check);
  return contains(to_lower(message), words) ? message
                                            : words + (message.empty() ? "" : ": " + message);
}

// Each remark once, after the checks that make it.
void write_remarks(TextPage& page, const Result& result, const CheckGroup& row) {
  for (std::vector<const CheckResult*> rest = row.checks; !rest.empty();) {
    const std::string remark = remark_on(result, *rest.front());
    const auto others = std::stable_partition(rest.begin(), rest.end(), [&](const auto* check) {
      return remark_on(result, *check) == remark;
    });
    if (!remark.empty()) {
      const std::string who = row.checks.size() == 1 ? "" : ids_of({rest.begin(), others}) + ": ";
      page.prose("        ", who + remark, Ink::faint);
    }
    rest.erase(rest.begin(), others);
  }
}

}  // namespace

bool is_lone_failure(const Result& result) {
  return result.checks.size() == 1 &&
         std::ranges::all_of(result.checks, [](const CheckResult& one) {
           return went_wrong(one.status) && !one.hidden && !one.not_started;
         });
}

void write_overview(TextPage& page, const Result& result) {
  if (!has_points_to_list(result) || is_lone_failure(result)) {
    return;
  }
  const std::vector<CheckGroup> rows = rows_of(result);
  std::size_t name_width = 0;
  std::size_t points_width = 0;
  for (const CheckGroup& row : rows) {
    name_width = std::max(name_width, row.name.size());
    points_width = std::max(points_width, points_of(row).size());
  }
  page.gap();
  for (const CheckGroup& row : rows) {
    page.line(fmt::format("  {}  {:<{}}  {:>{}}  {}", mark_of(page, row), page.paint(row.name),
                          name_width, points_of(row), points_width,
                          page.paint(about(row), Ink::faint)));
    write_remarks(page, result, row);
  }
}

bool is_shown_as_not_started(const Result& result, const CheckResult& check) {
  return std::ranges::any_of(rows_of(result), [&](const CheckGroup& row) {
    return std::ranges::count(row.checks, &check) > 0 && is_not_started(row);
  });
}

}  // namespace gradekit
