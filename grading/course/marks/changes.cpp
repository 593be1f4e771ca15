#include "grading/course/marks/changes.hpp"

#include <algorithm>

#include "harness/util/error.hpp"

namespace gradekit {

void undo_action(Action& action, const std::string& id, const ClassMarks& marks) {
  action.undoes = id;
  bool changes_a_mark = false;
  for (const std::string& submission : marks.touched_by(id)) {
    const History& history = marks.history_of(submission);
    Action own = {.id = "undo", .undoes = id};
    for (const Mark* mark : history.live()) {
      if (!mark->replaces.empty() && action_of(history.original_of(*mark)) == id) {
        own.removes.push_back(mark->id);
        action.removes.push_back(mark->id);
      }
    }
    changes_a_mark = changes_a_mark || !std::ranges::equal(history.with(own).live(), history.live(),
                                                           {}, &Mark::id, &Mark::id);
    history.show_to(action);
  }
  if (!changes_a_mark) {
    throw Error("it has been undone or changed since, so there is nothing to undo");
  }
}

void settle_conflict(Action& action, Mark verdict, const History& history,
                     std::optional<std::size_t> side) {
  const History theirs = side ? history.as_seen_by(*side) : History();
  const History& kept = side ? theirs : history;
  std::map<std::string, int> forms;
  for (const Mark* mark : history.live()) {
    ++forms[history.original_of(*mark)];
  }
  // Comments that take nothing are no part of a conflict, unless they are forms of one note.
  const auto is_at_stake = [&](const Mark* mark) {
    return !mark->is_verdict() && ((mark->check == verdict.check && mark->takes_points()) ||
                                   forms[history.original_of(*mark)] > 1);
  };
  std::map<std::string, const Mark*> wanted;
  for (const Mark* mark : kept.live()) {
    if (is_at_stake(mark)) {
      wanted[history.original_of(*mark)] = mark;
    } else if (side && mark->is_verdict() && mark->check == verdict.check) {
      verdict.points = mark->points;
    }
  }
  for (const Mark* mark : history.live()) {
    const auto found = wanted.find(history.original_of(*mark));
    if (found != wanted.end() && found->second->id == mark->id) {
      wanted.erase(found);
    } else if (is_at_stake(mark)) {
      action.removes.push_back(mark->id);
    }
  }
  for (const auto& [original, mark] : wanted) {
    Mark& again = action.adds.emplace_back(*mark);
    again.owner = verdict.owner;
    again.replaces = mark->id;
  }
  action.adds.push_back(std::move(verdict));
}

}  // namespace gradekit
