#include "grading/course/marking/edit.hpp"

#include <algorithm>

#include "grading/course/marks/standing.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_comment = 20'000;

void require_sound(const Mark& mark, const std::vector<HandCheck>& checks) {
  if (mark.text.size() > longest_comment) {
    throw Error("a comment can have {} bytes at most", longest_comment);
  }
  const bool is_note = mark.kind == Mark::Kind::note;
  if (is_note && mark.deduction.empty() && trim(mark.text).empty()) {
    throw Error("a comment needs some words");
  }
  if (is_note && mark.check.empty() && mark.deduction.empty() && !mark.points) {
    return;
  }
  const auto check = std::ranges::find(checks, mark.check, &HandCheck::id);
  if (check == checks.end()) {
    throw Error("no check '{}' is marked by hand", mark.check);
  }
  if (!mark.deduction.empty() && deduction_of(mark, *check) == nullptr) {
    throw Error("'{}' has no deduction '{}'", check->id, mark.deduction);
  }
  if (mark.points.value_or(0) > check->points) {
    throw Error("'{}' is out of {}", check->id, format_points(check->points));
  }
}

const Mark& mark_named(const std::string& id, const OpenClass& open) {
  const Mark* mark = open.book().find(id);
  if (mark == nullptr) {
    throw Error("there is no mark {}", id);
  }
  return *mark;
}

void add_to(Action& action, Mark mark, const Work& work, const std::vector<std::string>& in_view,
            const OpenClass& open) {
  mark.submission = work.first().submission;
  mark.student = work.first().sender.id;
  mark.saw.clear();
  std::ranges::copy_if(in_view, std::back_inserter(mark.saw), [&](const std::string& id) {
    return !mark.check.empty() && mark_named(id, open).check == mark.check;
  });
  action.adds.push_back(std::move(mark));
}

// Whoever marks many at once means to add to whatever they have.
void add_unseen(Action& action, const Mark& mark, const Work& work, const OpenClass& open) {
  std::vector<std::string> all;
  std::ranges::transform(open.marks_of(work), std::back_inserter(all), &Mark::id);
  add_to(action, mark, work, all, open);
}

void reword_everywhere(Action& action, const Mark& old, const Mark& wording,
                       const OpenClass& open) {
  for (const Work& work : open.works()) {
    for (const Mark* mark : open.marks_of(work)) {
      if (mark->kind == old.kind && mark->check == old.check && mark->text == old.text &&
          mark->deduction == old.deduction && mark->points == old.points) {
        Mark changed = *mark;
        changed.check = wording.check;
        changed.text = wording.text;
        changed.points = wording.points;
        action.removes.push_back(mark->id);
        add_unseen(action, changed, work, open);
      }
    }
  }
}

}  // namespace

Action action_for(const Json& edit, const OpenClass& open) {
  const auto texts = [&](const char* key) { return edit.value(key, std::vector<std::string>()); };
  Action action = {.by = std::string(trim(edit.value("by", ""))),
                   .undoes = edit.value("undoes", "")};
  if (action.by.empty()) {
    throw Error("a mark needs the name of who made it");
  }
  if (!action.undoes.empty() && !open.book().actions().contains(action.undoes)) {
    throw Error("there is no action {} to undo", action.undoes);
  }
  for (const std::string& id : texts("removes")) {
    action.removes.push_back(mark_named(id, open).id);
  }
  const Work& work = open.work(edit.at("key"));
  for (const Json& added : edit.value("adds", Json::array())) {
    Mark mark = read_mark(added);
    require_sound(mark, open.manifest().by_hand);
    if (edit.contains("everywhere")) {
      reword_everywhere(action, mark_named(edit.at("everywhere"), open), mark, open);
    } else if (edit.contains("group")) {
      for (const std::string& key : texts("group")) {
        mark.digest = open.work(key).first().submission_digest;
        add_unseen(action, mark, open.work(key), open);
      }
    } else {
      mark.digest = edit.at("digest");
      add_to(action, mark, work, texts("saw"), open);
    }
  }
  if (action.adds.empty() && action.removes.empty() && action.undoes.empty()) {
    throw Error("there is nothing to change");
  }
  return action;
}

}  // namespace gradekit
