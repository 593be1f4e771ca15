#include "harness/checks/by_hand/by_hand_kind.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Deduction read_deduction(const Table& table, const HandCheck& check) {
  Deduction deduction = {table.text("id"), std::string(trim(table.text("text"))),
                         table.number("points")};
  if (!is_plain_name(deduction.id)) {
    table.reject("id", "an id is made of letters, digits, '_', '-' and '.', as in \"long-line\"");
  }
  if (std::ranges::count(check.deductions, deduction.id, &Deduction::id) > 0) {
    table.reject("id", fmt::format("'{}' already has a deduction '{}'", check.id, deduction.id));
  }
  if (deduction.text.empty()) {
    table.reject("text", "'text' tells the student why points were taken, and cannot be empty");
  }
  if (deduction.points < 0 || deduction.points > check.points) {
    table.reject("points", fmt::format("'points' is what the deduction takes away: from 0 to the "
                                       "check's {}",
                                       format_points(check.points)));
  }
  if (table.has("cap")) {
    deduction.cap = table.number("cap");
    if (*deduction.cap < deduction.points) {
      table.reject("cap", "'cap' is the most that a deduction takes in all: at least its 'points'");
    }
  }
  return deduction;
}

}  // namespace

bool ByHandKind::claims(const Table& entry) const {
  return entry.flag("by_hand");
}

void ByHandKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& /*file*/) {
  HandCheck check = {item.id, item.title, item.hint, item.points};
  for (const Table& table : entry.tables("deductions")) {
    check.deductions.push_back(read_deduction(table, check));
  }
  m_checks.push_back(std::move(check));
}

void ByHandKind::require_complete(const AssignmentFile& file) const {
  for (const Table& entry : file.top.tables("check")) {
    for (const std::string& id : entry.texts("depends_on")) {
      if (std::ranges::count(m_checks, id, &HandCheck::id) > 0) {
        entry.reject("depends_on", fmt::format("no check can depend on '{}', which is marked by "
                                               "hand after the others have run",
                                               id));
      }
    }
  }
}

// Deductions are left out, so that changing one runs nothing again.
std::string ByHandKind::digest() const {
  Digest digest;
  for (const HandCheck& check : m_checks) {
    digest.add_bytes(digest_of(check.id));
  }
  return digest.hex();
}

std::vector<Outcome> ByHandKind::run(const Workbench& /*submission*/, RubricItems items,
                                     RunContext& /*context*/) const {
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    outcomes.push_back({item.id, CheckStatus::pending, 0, {marked_later}});
  }
  return outcomes;
}

void ByHandKind::write_handout(HandoutWriter& handout,
                               const BuildEnvironment& /*environment*/) const {
  for (const HandCheck& check : m_checks) {
    if (const auto entry = handout.entry(check.id)) {
      entry->set_flag("by_hand", true);
    }
  }
}

}  // namespace gradekit
