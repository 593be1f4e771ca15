#pragma once

#include <fmt/core.h>

#include "grading/course/marks/changes.hpp"
#include "grading/course/marks/marks_sheet.hpp"
#include "grading/course/marks/standing.hpp"

namespace gradekit {

inline HandCheck style_check() {
  return {.id = "style",
          .points = 6,
          .deductions = {{"magic", "Magic number", 0.75, 2}, {"long", "Too long", 3}}};
}

inline Student student_called(const std::string& id, const std::string& number) {
  return {.sender = {id},
          .identity = {id, {{"canvas", number}}},
          .submission = id,
          .submission_digest = "5e47000" + number,
          .sources_digest = "files-of-" + number};
}

/// One copy of a class of Ann and Bob, in memory, in which markers act on all that it holds.
struct ClassCopy {
  ClassManifest manifest = {.students = {student_called("ann", "1"), student_called("bob", "2")},
                            .by_hand = {style_check()}};
  Actions actions;

  ClassMarks marks() const { return {manifest, actions}; }

  MarkStanding standing(std::size_t who = 0) const {
    const Student& student = manifest.students[who];
    return standing_in(manifest.by_hand[0], marks().history_of(student.submission),
                       work_version(student));
  }

  /// Returns its id.
  std::string record(Action action) {
    static int count = 0;
    action.id = fmt::format("{:08}", ++count);
    number_marks(action);
    return actions.emplace(action.id, action).first->first;
  }

  Mark mark_for(std::size_t who, Mark mark) const {
    mark.owner = owner_for(manifest.students[who]);
    mark.digest = work_version(manifest.students[who]);
    mark.check = manifest.by_hand[0].id;
    return mark;
  }

  std::string act(Action action, std::size_t who = 0) {
    marks().history_of(manifest.students[who].submission).show_to(action);
    return record(std::move(action));
  }

  /// Returns the mark's id.
  std::string add(const std::string& by, const Mark& mark, std::size_t who = 0) {
    return act({.by = by, .adds = {mark_for(who, mark)}}, who) + ".1";
  }

  std::string finish(const std::string& by, std::optional<double> points = {},
                     std::size_t who = 0) {
    return add(by, {.kind = Mark::Kind::verdict, .points = points}, who);
  }

  void undo(const std::string& id) {
    Action action = {.by = "Mo"};
    undo_action(action, action_of(id), marks());
    record(action);
  }

  void settle(std::optional<std::size_t> side, std::size_t who = 0) {
    Action action = {.by = "Cy"};
    settle_conflict(action, mark_for(who, {.kind = Mark::Kind::verdict}),
                    marks().history_of(manifest.students[who].submission), side);
    act(action, who);
  }

  void read(const MarksSheet& sheet) {
    if (const Action action = sheet_action(sheet, marks()).action; !action.adds.empty()) {
      record(action);
    }
  }

  void merge(const ClassCopy& other) { actions.insert(other.actions.begin(), other.actions.end()); }
};

}  // namespace gradekit
