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

RubricItem read_check(const Table& entry) {
  RubricItem check;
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

CheckKind& kind_claiming(const Table& entry, const CheckKinds& kinds) {
  const auto found =
      std::ranges::find_if(kinds, [&](const auto& kind) { return kind->claims(entry); });
  if (found == kinds.end()) {
    entry.reject("id", "nothing says what this check does");
  }
  return **found;
}

// Prerequisites stand above what needs them, which also rules out a cycle.
void check_prerequisites(const Table& entry, const std::vector<RubricItem>& checks,
                         std::size_t index) {
  const RubricItem& check = checks[index];
  for (const std::string& id : check.depends_on) {
    const auto found = std::ranges::find(checks, id, &RubricItem::id);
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

std::string no_such_check(const std::vector<RubricItem>& checks, const std::string& id) {
  std::vector<std::string> ids;
  for (const RubricItem& check : checks) {
    ids.push_back(check.id);
  }
  // A part of an id is likelier than a slip of the keys: "rule3" for "discard.rule3".
  std::vector<std::string> holders;
  std::ranges::copy_if(ids, std::back_inserter(holders), [&](const std::string& whole) {
    return !id.empty() && contains(to_lower(whole), to_lower(id));
  });
  holders.resize(std::min<std::size_t>(holders.size(), 4));
  return fmt::format(
      "there is no check '{}'{}", id,
      holders.empty() ? suggestion(id, ids) : "; did you mean '" + join(holders, "' or '") + "'?");
}

void read_rubric(const AssignmentFile& file, const CheckKinds& kinds, Assignment& assignment) {
  const std::vector<Table> entries = file.top.tables("check");
  std::vector<RubricItem>& checks = assignment.checks;
  for (const Table& entry : entries) {
    RubricItem check = read_check(entry);
    if (const auto twin = std::ranges::find(checks, check.id, &RubricItem::id);
        twin != checks.end()) {
      entry.reject("id", fmt::format("the id '{}' is already used at {}", check.id, twin->where));
    }
    CheckKind& kind = kind_claiming(entry, kinds);
    if (kind.aspect() == Aspect::behaviour) {
      check.sanitizers = read_sanitizers(entry);
    }
    kind.load(entry, check, file);
    assignment.kind_of_check[check.id] = &kind;
    checks.push_back(std::move(check));
  }
  for (std::size_t i = 0; i < checks.size(); ++i) {
    check_prerequisites(entries[i], checks, i);
  }
}

}  // namespace gradekit
