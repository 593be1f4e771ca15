#include "grading/course/marks/history.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace gradekit {
namespace {

constexpr std::size_t word_bits = 64;

std::uint64_t bit_of(std::size_t place) {
  return std::uint64_t{1} << place % word_bits;
}

}  // namespace

History::History(Entries entries) {
  while (!entries.empty()) {
    m_entries.push_back(std::move(entries.extract(entries.begin()).mapped()));
  }
  for (const Entry& entry : m_entries) {
    if (entry.action != nullptr) {
      m_undone.insert(entry.action->undoes);
    }
    for (const Mark& mark : entry.adds) {
      m_marks[mark.id] = &mark;
    }
  }
  order_entries();
  find_live_marks();
}

std::size_t History::place_of(const std::string& id) const {
  const auto found = std::ranges::lower_bound(m_entries, action_of(id), {}, &Entry::id);
  return found != m_entries.end() && found->id == action_of(id)
             ? static_cast<std::size_t>(found - m_entries.begin())
             : m_entries.size();
}

bool History::saw(std::size_t later, std::size_t earlier) const {
  return earlier < m_entries.size() && (m_saw[later][earlier / word_bits] & bit_of(earlier)) != 0;
}

std::vector<std::size_t> History::seen_directly(std::size_t place) const {
  const Entry& entry = m_entries[place];
  std::vector<std::size_t> seen;
  // A sheet has seen far more than this submission's entries. Of a missing action nothing is known,
  // and it would be wrong to find conflicts in that.
  if (entry.action == nullptr || entry.action->saw.size() > m_entries.size()) {
    for (std::size_t other = 0; other < m_entries.size(); ++other) {
      if (entry.action == nullptr ? other < place
                                  : entry.action->saw.contains(m_entries[other].id)) {
        seen.push_back(other);
      }
    }
  } else {
    for (const std::string& id : entry.action->saw) {
      seen.push_back(place_of(id));
    }
  }
  for (const std::string& id : entry.removes) {
    seen.push_back(place_of(id));
  }
  for (const Mark& mark : entry.adds) {
    seen.push_back(place_of(mark.replaces));
  }
  seen.push_back(place_of(entry.action == nullptr ? "" : entry.action->undoes));
  std::erase_if(seen,
                [&](std::size_t other) { return other == place || other == m_entries.size(); });
  return seen;
}

void History::order_entries() {
  const std::size_t count = m_entries.size();
  m_saw.assign(count, {});
  const auto visit = [&](const auto& self, std::size_t place) -> void {
    if (!m_saw[place].empty()) {
      return;
    }
    Bits& bits = m_saw[place] = Bits(count / word_bits + 1);
    for (const std::size_t other : seen_directly(place)) {
      self(self, other);
      std::ranges::transform(bits, m_saw[other], bits.begin(), std::bit_or());
      bits[other / word_bits] |= bit_of(other);
    }
    // Whoever marked while a file was missing did not see it, even once it is back.
    if (const Action* action = m_entries[place].action) {
      for (const std::string& id : action->missed) {
        bits[place_of(id) / word_bits] &= ~bit_of(place_of(id));
      }
    }
  };
  for (std::size_t place = 0; place < count; ++place) {
    visit(visit, place);
    const Bits& bits = m_saw[place];
    std::size_t word = 0;
    while (bits[word] == ~std::uint64_t{0}) {
      ++word;
    }
    m_saw_all_before.push_back(word * word_bits + std::countr_one(bits[word]) >= place);
  }
}

const Mark* History::find(const std::string& mark_id) const {
  const auto found = m_marks.find(mark_id);
  return found == m_marks.end() ? nullptr : found->second;
}

std::vector<std::string> History::forms_of(const std::string& mark_id) const {
  std::vector<std::string> forms = {mark_id};
  for (const Mark* mark = find(mark_id);
       mark != nullptr && !mark->replaces.empty() && forms.size() <= m_marks.size();
       mark = find(mark->replaces)) {
    forms.push_back(mark->replaces);
  }
  return forms;
}

std::set<std::string> History::withdrawn_marks() const {
  std::set<std::string> withdrawn;
  const auto withdraw = [&](const std::string& id) {
    const Mark* mark = find(id);
    while (mark != nullptr && withdrawn.insert(mark->id).second) {
      mark = find(mark->replaces);
    }
  };
  // A check has one verdict, and a sheet's comment once, also if it was given under two of its ids.
  using Slot = std::pair<std::string, std::string>;
  std::map<Slot, std::vector<std::pair<std::size_t, const Mark*>>> slots;
  for (std::size_t place = 0; place < m_entries.size(); ++place) {
    if (is_undone(place)) {
      continue;
    }
    std::ranges::for_each(m_entries[place].removes, withdraw);
    for (const Mark& mark : m_entries[place].adds) {
      withdraw(mark.replaces);
      if (mark.is_verdict() || !m_entries[place].action->sheet.empty()) {
        slots[{mark.check, mark.is_verdict() ? "" : mark.text}].emplace_back(place, &mark);
      }
    }
  }
  for (const auto& [slot, all] : slots) {
    for (const auto& one : all) {
      if (std::any_of(all.rbegin(), all.rend(),
                      [&](const auto& later) { return saw(later.first, one.first); })) {
        withdrawn.insert(one.second->id);
      }
    }
  }
  return withdrawn;
}

void History::find_repeats(std::set<std::string>& withdrawn) {
  using Content = std::tuple<Mark::Kind, std::string, std::optional<double>, std::string,
                             std::string, std::string>;
  std::map<Content, Marks> alike;
  for (std::size_t place = 0; place < m_entries.size(); ++place) {
    for (const Mark& mark : m_entries[place].adds) {
      if (is_undone(place) || (mark.replaces.empty() && m_entries[place].action->sheet.empty())) {
        continue;
      }
      Marks& earlier =
          alike[{mark.kind, mark.check, mark.points, mark.text, mark.replaces, mark.digest}];
      const auto twin = std::ranges::find_if(earlier, [&](const Mark* other) {
        return !saw(place, place_of(other->id)) && !saw(place_of(other->id), place);
      });
      if (twin == earlier.end()) {
        earlier.push_back(&mark);
        continue;
      }
      m_repeats.insert(mark.id);
      if (!withdrawn.insert(mark.id).second) {
        withdrawn.insert((*twin)->id);
      }
    }
  }
}

void History::find_live_marks() {
  std::set<std::string> withdrawn = withdrawn_marks();
  find_repeats(withdrawn);
  for (std::size_t place = 0; place < m_entries.size(); ++place) {
    for (const Mark& mark : m_entries[place].adds) {
      if (!is_undone(place) && !withdrawn.contains(mark.id)) {
        m_live.push_back(&mark);
        m_live_ids.insert(mark.id);
        const std::vector<std::string> forms = forms_of(mark.id);
        m_living_on.insert(forms.begin(), forms.end());
      }
    }
  }
}

std::set<std::string> History::latest() const {
  std::set<std::string> ids;
  Bits covered(m_entries.size() / word_bits + 1);
  for (std::size_t place = m_entries.size(); place-- > 0;) {
    const Entry& entry = m_entries[place];
    if (entry.action != nullptr && (covered[place / word_bits] & bit_of(place)) == 0) {
      ids.insert(entry.id);
      std::ranges::transform(covered, m_saw[place], covered.begin(), std::bit_or());
    }
  }
  return ids;
}

std::set<std::string> History::missing() const {
  std::set<std::string> ids;
  for (const Entry& entry : m_entries) {
    if (entry.action == nullptr) {
      ids.insert(entry.id);
    }
  }
  return ids;
}

void History::show_to(Action& action) const {
  action.saw.merge(latest());
  action.missed.merge(missing());
}

History History::as_seen_by(std::size_t place) const {
  Entries seen;
  for (std::size_t other = 0; other < m_entries.size(); ++other) {
    if (other == place || saw(place, other)) {
      seen[m_entries[other].id] = m_entries[other];
    }
  }
  return History(std::move(seen));
}

History History::with(const Action& action) const {
  Entries all = {{action.id, {action.id, &action, action.adds, action.removes}}};
  for (const Entry& entry : m_entries) {
    all[entry.id] = entry;
  }
  return History(std::move(all));
}

}  // namespace gradekit
