#include "grading/course/marks/conflicts.hpp"

#include <algorithm>

namespace gradekit {
namespace {

/// Takes a mark away, or brings it back.
struct Reversal {
  std::size_t reversed = 0;  ///< The entry whose doing it reverses
  std::string mark;
  bool is_edit = false;
};

/// What an entry does to one check's score.
struct Effect {
  bool gave_verdict = false;
  const Mark* verdict = nullptr;  ///< If it stands
  bool deducts = false;           ///< By a note that stands, as it is or edited
  bool deducts_unedited = false;
  std::vector<Reversal> reversals;
};

class ConflictFinder {
public:
  ConflictFinder(const History& history, const std::string& check)
      : m_history(history), m_check(check), m_effects(history.entries().size()) {
    for (std::size_t place = 0; place < m_effects.size(); ++place) {
      if (history.entries()[place].action != nullptr && !history.is_undone(place)) {
        read_effect(place);
      }
    }
  }

  std::vector<std::size_t> sides() const {
    std::set<std::size_t> parties = rival_edits();
    for (std::size_t one = 0; one < m_effects.size(); ++one) {
      for (std::size_t other = 0; other < one && !m_history.saw_all_before(one); ++other) {
        if (!m_history.saw(one, other) && !m_history.saw(other, one) && disagree(one, other) &&
            !is_settled(one, other)) {
          parties.insert({one, other});
        }
      }
    }
    std::vector<std::size_t> last;
    std::ranges::copy_if(parties, std::back_inserter(last), [&](std::size_t one) {
      return std::ranges::none_of(parties, [&](auto other) { return m_history.saw(other, one); });
    });
    return last;
  }

private:
  bool bears_on_score(const Mark* mark) const {
    return mark != nullptr && mark->check == m_check &&
           (mark->is_verdict() || mark->takes_points());
  }

  void read_effect(std::size_t place) {
    const History::Entry& entry = m_history.entries()[place];
    Effect& effect = m_effects[place];
    const auto reverse = [&](std::size_t reversed, const std::string& id, bool is_edit) {
      if (bears_on_score(m_history.find(id))) {
        effect.reversals.push_back({reversed, id, is_edit});
      }
    };
    for (const Mark& mark : entry.adds) {
      if (!m_history.is_repeat(mark)) {
        reverse(m_history.place_of(mark.replaces), mark.replaces, true);
      }
      if (bears_on_score(&mark) && mark.is_verdict()) {
        effect.gave_verdict = true;
        effect.verdict = m_history.is_live(mark) ? &mark : effect.verdict;
        m_live_verdicts += m_history.is_live(mark) ? 1 : 0;
      } else if (bears_on_score(&mark)) {
        effect.deducts = effect.deducts || m_history.lives_on(mark);
        effect.deducts_unedited = effect.deducts_unedited || m_history.is_live(mark);
      }
    }
    for (const std::string& id : entry.removes) {
      // A verdict that makes way for another is no change of its own.
      if (const Mark* mark = m_history.find(id);
          mark != nullptr && !(mark->is_verdict() && effect.gave_verdict)) {
        reverse(m_history.place_of(id), id, false);
      }
    }
    if (const std::size_t undone = m_history.place_of(entry.action->undoes);
        undone < m_effects.size()) {
      for (const Mark& mark : m_history.entries()[undone].adds) {
        reverse(undone, mark.id, false);
        reverse(undone, mark.replaces, false);
      }
      for (const std::string& id : m_history.entries()[undone].removes) {
        reverse(undone, id, false);
      }
    }
  }

  // Whether `one` reverses something that the author of `other` saw, and left as it was.
  bool undercuts(std::size_t one, std::size_t other) const {
    return std::ranges::any_of(m_effects[one].reversals, [&](const Reversal& reversal) {
      const auto is_same = [&](const Reversal& theirs) {
        return !theirs.is_edit && theirs.reversed == reversal.reversed &&
               theirs.mark == reversal.mark;
      };
      for (std::size_t place = 0; place < m_effects.size(); ++place) {
        if (!reversal.is_edit && (place == other || m_history.saw(other, place)) &&
            std::ranges::any_of(m_effects[place].reversals, is_same)) {
          return false;
        }
      }
      return m_history.saw(other, reversal.reversed);
    });
  }

  bool disagree(std::size_t one, std::size_t other) const {
    const Effect& left = m_effects[one];
    const Effect& right = m_effects[other];
    const Action* first = m_history.entries()[one].action;
    const Action* second = m_history.entries()[other].action;
    if (first == nullptr || second == nullptr) {
      return false;
    }
    bool left_changes = left.deducts_unedited;
    bool right_changes = right.deducts_unedited;
    if (!first->saw_only_marks || !second->saw_only_marks) {
      left_changes = left.deducts || undercuts(one, other);
      right_changes = right.deducts || undercuts(other, one);
    } else if (first->by == second->by && m_live_verdicts < 2) {
      // Only two verdicts can show that one name was two people.
      return false;
    }
    if ((!left_changes && left.verdict == nullptr) ||
        (!right_changes && right.verdict == nullptr)) {
      return false;
    }
    return left_changes || right_changes || left.verdict->points != right.verdict->points;
  }

  bool is_settled(std::size_t one, std::size_t other) const {
    for (std::size_t place = m_effects.size(); place-- > 0;) {
      if (m_effects[place].gave_verdict && m_history.saw(place, one) &&
          m_history.saw(place, other)) {
        return true;
      }
    }
    return false;
  }

  // Two forms of one note are a conflict until one of them is gone.
  std::set<std::size_t> rival_edits() const {
    std::set<std::size_t> places;
    std::map<std::string, const Mark*> by_original;
    for (const Mark* mark : m_history.live()) {
      const auto [found, is_first] = by_original.emplace(m_history.original_of(*mark), mark);
      if (!is_first && (mark->check == m_check || found->second->check == m_check)) {
        places.insert({m_history.place_of(mark->id), m_history.place_of(found->second->id)});
      }
    }
    return places;
  }

  const History& m_history;
  const std::string& m_check;
  std::vector<Effect> m_effects;
  int m_live_verdicts = 0;
};

}  // namespace

std::vector<std::size_t> sides_in_conflict(const History& history, const std::string& check) {
  return ConflictFinder(history, check).sides();
}

}  // namespace gradekit
