#include "grading/course/marking/edit.hpp"

#include <algorithm>

#include "grading/course/marks/changes.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_comment = 20'000;

void require_sound(const Mark& mark, const std::vector<HandCheck>& checks) {
  if (mark.text.size() > longest_comment) {
    throw Error("a comment can have {} bytes at most", longest_comment);
  }
  const bool is_note = !mark.is_verdict();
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

class EditReader {
public:
  EditReader(const Json& edit, const OpenClass& open)
      : m_edit(edit),
        m_open(open),
        m_work(open.work(edit.at("key"))),
        m_history(open.history_of(m_work)),
        m_action{.id = edit.value("id", ""), .by = std::string(trim(edit.value("by", "")))} {}

  Action read() {
    if (m_action.id != action_id_in(m_action.id)) {
      throw Error("'{}' is not the id of an action", m_action.id);
    }
    if (m_action.by.empty()) {
      throw Error("a mark needs the name of who made it");
    }
    read_what_was_seen();
    if (m_edit.contains("undoes")) {
      undo_action(m_action, m_edit.at("undoes"), m_open.marks());
    }
    for (const std::string& id : texts("removes")) {
      m_action.removes.push_back(standing_mark(id).id);
    }
    for (const Json& added : m_edit.value("adds", Json::array())) {
      add(read_mark(added));
    }
    if (m_action.adds.empty() && m_action.removes.empty() && m_action.undoes.empty()) {
      throw Error("there is nothing to change");
    }
    return std::move(m_action);
  }

private:
  std::vector<std::string> texts(const char* key) const {
    return m_edit.value(key, std::vector<std::string>());
  }

  // Of partners, it is the one who sent it, with whom it stays if they part.
  MarkOwner owner_of(const Work& work) const {
    return owner_for(*m_open.marks().owners().of({work.first().submission}));
  }

  // The page also names its own earlier edits, of which some may have been refused.
  void read_what_was_seen() {
    for (const std::string& id : texts("saw")) {
      if (m_open.book().actions().contains(action_of(id))) {
        m_action.saw.insert(action_of(id));
      }
    }
    for (const std::string& id : texts("missed")) {
      m_action.missed.insert(id);
    }
  }

  const Mark& standing_mark(const std::string& id) const {
    const Mark* mark = m_history.find(id);
    if (mark == nullptr || !m_history.is_live(*mark)) {
      throw Error("that mark has been changed or removed meanwhile");
    }
    return *mark;
  }

  void add(Mark mark) {
    require_sound(mark, m_open.manifest().by_hand);
    mark.owner = owner_of(m_work);
    mark.digest = m_edit.at("digest");
    if (m_edit.contains("keeps")) {
      settle(mark, m_edit.at("keeps"));
      return;
    }
    m_action.adds.push_back(mark);
    if (!mark.replaces.empty()) {
      const Mark& old = standing_mark(mark.replaces);
      if (m_edit.value("everywhere", false)) {
        reword_copies(old, mark);
      }
    }
    // Whoever marks many at once means to add to whatever they have.
    const std::vector<std::string> keys = texts("group");
    for (const std::string& key : std::set(keys.begin(), keys.end())) {
      if (const Work& other = m_open.work(key); &other != &m_work) {
        mark.owner = owner_of(other);
        mark.digest = work_version(other.first());
        m_open.history_of(other).show_to(m_action);
        m_action.adds.push_back(mark);
      }
    }
  }

  void settle(const Mark& verdict, const std::string& side) {
    if (!std::ranges::includes(m_action.saw, m_history.latest())) {
      throw Error("its marks have changed meanwhile: choose again");
    }
    if (!verdict.is_verdict() ||
        (!side.empty() && m_history.place_of(side) == m_history.entries().size())) {
      throw Error("there is no such side to keep");
    }
    settle_conflict(m_action, verdict, m_history,
                    side.empty() ? std::nullopt : std::optional(m_history.place_of(side)));
  }

  void reword_copies(const Mark& old, const Mark& wording) {
    for (const Work& work : m_open.works()) {
      const History& history = m_open.history_of(work);
      for (const Mark* mark : history.live()) {
        if (mark != &old && mark->kind == old.kind && mark->check == old.check &&
            mark->text == old.text && mark->deduction == old.deduction &&
            mark->points == old.points) {
          Mark& changed = m_action.adds.emplace_back(*mark);
          changed.owner = owner_of(work);
          changed.check = wording.check;
          changed.text = wording.text;
          changed.points = wording.points;
          changed.replaces = mark->id;
          history.show_to(m_action);
        }
      }
    }
  }

  const Json& m_edit;
  const OpenClass& m_open;
  const Work& m_work;
  const History& m_history;
  Action m_action;
};

}  // namespace

Action action_for(const Json& edit, const OpenClass& open) {
  return EditReader(edit, open).read();
}

}  // namespace gradekit
