#pragma once

// The rules of marks. docs/marking.md has them for users, and tests/test_rules.cpp holds random
// histories to them.
//
//  1. The marks depend on the set of actions alone: not on their order, nor on how often one comes.
//  2. A mark stands until its action is undone, or it is removed or replaced. An edit replaces all
//     earlier forms of its note, and a verdict replaces the verdicts that its author saw.
//  3. No points count twice. The same edit, or the same row of a sheet, made in two places is one.
//  4. Changes to a check's score that were made without seeing each other are a conflict, whoever
//     made them, unless they agree. It lasts until a verdict has seen both (conflicts.cpp).
//  5. A missing action holds up the submission's checks until it is back, or a verdict has seen
//     that it is missing.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/course/marks/action.hpp"

namespace gradekit {

/// All that has been done to one submission, and which marks stand.
class History {
public:
  /// The part of an action that bears on this submission.
  struct Entry {
    std::string id;
    const Action* action = nullptr;  ///< Null if its file is missing
    std::vector<Mark> adds;
    std::vector<std::string> removes;
  };
  using Entries = std::map<std::string, Entry>;

  explicit History(Entries entries = {});
  History(const History&) = delete;
  History(History&&) = default;
  History& operator=(const History&) = delete;
  History& operator=(History&&) = default;
  ~History() = default;

  /// Oldest first. Elsewhere an entry is named by its place here.
  const std::vector<Entry>& entries() const { return m_entries; }
  /// Of an action, or of the one that added a mark. Past the end if it is not here.
  std::size_t place_of(const std::string& id) const;
  bool saw(std::size_t later, std::size_t earlier) const;
  bool saw_all_before(std::size_t place) const { return m_saw_all_before[place]; }
  bool is_undone(std::size_t place) const { return m_undone.contains(m_entries[place].id); }

  /// The marks that stand, oldest first.
  const Marks& live() const { return m_live; }
  bool is_live(const Mark& mark) const { return m_live_ids.contains(mark.id); }
  /// Whether it stands, as it is or edited.
  bool lives_on(const Mark& mark) const { return m_living_on.contains(mark.id); }
  /// Whether it is the same edit or row as an earlier mark.
  bool is_repeat(const Mark& mark) const { return m_repeats.contains(mark.id); }
  /// Nothing for an id that is not here.
  const Mark* find(const std::string& mark_id) const;
  /// The id of the note's first form.
  std::string original_of(const Mark& mark) const { return forms_of(mark.id).back(); }
  /// The mark's id, and those of its earlier forms.
  std::vector<std::string> forms_of(const std::string& mark_id) const;

  /// What an action that has seen all of this holds as its `saw`.
  std::set<std::string> latest() const;
  /// The ids of the actions whose files are missing.
  std::set<std::string> missing() const;
  /// Makes it an action that has seen all of this.
  void show_to(Action& action) const;
  /// As it was for the author of that entry, just after it.
  History as_seen_by(std::size_t place) const;
  /// As it would be after an action on this submission alone.
  History with(const Action& action) const;

private:
  using Bits = std::vector<std::uint64_t>;

  void order_entries();
  std::vector<std::size_t> seen_directly(std::size_t place) const;
  void find_live_marks();
  std::set<std::string> withdrawn_marks() const;
  void find_repeats(std::set<std::string>& withdrawn);

  std::vector<Entry> m_entries;
  std::vector<Bits> m_saw;
  std::vector<bool> m_saw_all_before;
  std::set<std::string> m_undone;
  std::map<std::string, const Mark*> m_marks;
  Marks m_live;
  std::set<std::string> m_live_ids;
  std::set<std::string> m_living_on;
  std::set<std::string> m_repeats;
};

}  // namespace gradekit
