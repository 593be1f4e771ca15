#include <algorithm>
#include <cmath>

#include "grading/assignment/rules.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

double read_points(const Table& entry) {
  constexpr double most = 1'000'000;
  const double points = entry.number("points");
  if (points < 0 || points > most) {
    entry.reject("points", fmt::format("'points' must be from 0 to {}", most));
  }
  if (std::abs(points * 100 - std::round(points * 100)) > 1e-6) {
    entry.reject("points", "'points' can have two decimals at most");
  }
  return points;
}

Check read_check(const Table& entry) {
  Check check;
  check.id = entry.text("id");
  if (!is_plain_name(check.id)) {
    entry.reject("id", "an id is made of letters, digits, '_', '-' and '.', as in \"stack.push\"");
  }
  check.where = entry.where("id");
  check.title = entry.text("title", "");
  check.hint = trim(entry.text("hint", ""));
  check.points = read_points(entry);
  check.hidden = entry.flag("hidden");
  check.extra_credit = entry.flag("extra_credit");
  check.depends_on = entry.texts("depends_on");
  return check;
}

void read_kind(const Table& entry, const BaseFolder& home, const Assignment& assignment,
               Check& check) {
  const bool has_runs = entry.has("run") || entry.has("runs");
  if (entry.has("tests")) {
    check.kind = Check::Kind::googletest;
    check.tests = entry.texts("tests");
    if (has_runs) {
      entry.reject("tests", "a check has either tests or runs; make it two checks");
    }
    if (check.tests.empty() || assignment.googletest.files.empty()) {
      entry.reject("tests", check.tests.empty() ? "'tests' selects no test"
                                                : "no [[googletest]] says which files hold tests");
    }
  } else if (has_runs) {
    check.kind = Check::Kind::input_output;
    read_runs(entry, home, check);
  }
  check.partial = entry.flag("partial");
  if (check.partial && check.kind == Check::Kind::calls) {
    entry.reject("partial", "only a check with runs or tests can give a part of its points");
  }
}

// Prerequisites stand above what needs them, which also rules out a cycle.
void check_prerequisites(const Table& entry, const std::vector<Check>& checks, std::size_t index) {
  const Check& check = checks[index];
  for (const std::string& id : check.depends_on) {
    const auto found = std::ranges::find(checks, id, &Check::id);
    if (found == checks.end()) {
      entry.reject("depends_on", no_such_check(checks, id));
    }
    if (found - checks.begin() >= static_cast<std::ptrdiff_t>(index)) {
      entry.reject("depends_on",
                   fmt::format("a check can depend only on those above it, and '{}' is not", id));
    }
    if (found->hidden && !check.hidden) {
      entry.reject("depends_on", fmt::format("a public check cannot depend on '{}', which is "
                                             "hidden and so is in no handout",
                                             id));
    }
    if (found->extra_credit && !check.extra_credit) {
      entry.reject("depends_on", fmt::format("only extra credit can depend on '{}', which is "
                                             "extra credit",
                                             id));
    }
  }
}

}  // namespace

std::string no_such_check(const std::vector<Check>& checks, const std::string& id) {
  std::vector<std::string> ids;
  for (const Check& check : checks) {
    ids.push_back(check.id);
  }
  const std::string meant = closest_word(id, ids);
  return fmt::format("there is no check '{}'{}", id,
                     meant.empty() ? "" : "; did you mean '" + meant + "'?");
}

void read_rubric(const Table& top, const BaseFolder& home, Assignment& assignment) {
  const std::vector<Table> entries = top.tables("check");
  std::vector<Check>& checks = assignment.checks;
  for (const Table& entry : entries) {
    Check check = read_check(entry);
    if (const auto twin = std::ranges::find(checks, check.id, &Check::id); twin != checks.end()) {
      entry.reject("id", fmt::format("the id '{}' is already used at {}", check.id, twin->where));
    }
    read_kind(entry, home, assignment, check);
    checks.push_back(std::move(check));
  }
  for (std::size_t i = 0; i < checks.size(); ++i) {
    check_prerequisites(entries[i], checks, i);
  }
}

}  // namespace gradekit
