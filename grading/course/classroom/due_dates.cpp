#include "grading/course/classroom/due_dates.hpp"

#include <algorithm>
#include <set>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Canvas writes several as "A, B, and C".
bool lists_section(const std::string& cell, const std::string& section) {
  const auto is_it = [&](const std::string& part) { return folded(part) == folded(section); };
  return is_it(cell) || std::ranges::any_of(split(replace_all(cell, " and ", ","), ','), is_it);
}

}  // namespace

DueDates::DueDates(const std::optional<Roster>& roster, const Policy& policy) : m_policy(policy) {
  if (!policy.deadline) {
    return;
  }
  const auto column = roster ? roster->column("Section") : std::nullopt;
  for (const auto& [section, due] : policy.deadline->sections) {
    if (!column) {
      throw Error("{}: there is no roster with a column 'Section'", section.where);
    }
    std::set<std::string> known;
    bool is_used = false;
    for (const RosterRow& row : roster->rows) {
      known.insert(row.cells[*column]);
      if (lists_section(row.cells[*column], section.text)) {
        Instant& latest = m_by_section.emplace(std::pair(row.identity.name, row.identity.keys), due)
                              .first->second;
        latest = std::max(latest, due);
        is_used = true;
      }
    }
    if (!is_used) {
      known.erase("");
      throw Error("{}: nobody is in a section '{}'. {} has: {}", section.where, section.text,
                  roster->name, short_list({known.begin(), known.end()}));
    }
  }
}

void DueDates::extend(const Member& member, const Extension& extension) {
  m_extensions.emplace(&member, &extension);
}

DueDate DueDates::of(const Member& member, int extra_days) const {
  Instant usual = m_policy.deadline->due;
  if (member.row != nullptr) {
    const auto found = m_by_section.find({member.row->identity.name, member.row->identity.keys});
    usual = found == m_by_section.end() ? usual : found->second;
  }
  Instant own = usual;
  for (auto [hit, end] = m_extensions.equal_range(&member); hit != end; ++hit) {
    const Extension& extension = *hit->second;
    own = std::max(
        own, extension.days > 0 ? add_days(usual, extension.days, m_policy.zone) : extension.due);
  }
  return {usual, add_days(own, extra_days, m_policy.zone)};
}

}  // namespace gradekit
