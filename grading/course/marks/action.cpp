// An action's file in marks/ is a JSON object:
//
//   format, id                 2 (1 is read too), and the action's id
//   assignment, by, at, sheet  the assignment, the marker, the time in UTC, and any spreadsheet
//   adds                       marks. Each one's id is the action's, a dot, and its place from 1
//   removes, undoes            ids of marks; the id of an action
//   moves                      each a `check` or `student`, and whom its marks go `to`. A student
//                              moved to their own id: the work changed hands and kept its marks
//   saw, missed                the latest actions in the marker's view, and those known to be lost
//
// A mark has `kind` (`note`, or `verdict` for "done"); `submission`, `student`, `keys` and `digest`
// for the work; any `check`, `deduction`, `text` and `points`; `file`, `line` and `quote` for its
// place; `replaces` for an edit; and `stamp`, its row's `seen`.

#include "grading/course/marks/action.hpp"

#include <cctz/time_zone.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <random>

#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr int format = 2;

using Ids = std::vector<std::string>;

// Format 1 lists what was in view with each mark, and edits a note by a removal and an addition.
void upgrade_action(Action& action, const Json& json) {
  action.saw_only_marks = true;
  for (const Json& added : json.value("adds", Json::array())) {
    for (const std::string& id : added.value("saw", Ids())) {
      action.saw.insert(action_of(id));
    }
  }
  if (action.sheet.empty() && action.adds.size() == action.removes.size() &&
      std::ranges::none_of(action.adds, &Mark::is_verdict)) {
    for (std::size_t i = 0; i < action.adds.size(); ++i) {
      action.adds[i].replaces = action.removes[i];
    }
    action.removes.clear();
  }
}

MarkMove read_move(const Json& json) {
  const bool is_check = json.contains("check");
  return {is_check ? MarkMove::Kind::check : MarkMove::Kind::student,
          json.at(is_check ? "check" : "student"), json.at("to")};
}

Action read_action(const Json& json, const std::string& id) {
  const int found = json.at("format");
  if (found < 1 || found > format) {
    throw Error("it has format {}, and this gradekit reads up to format {}", found, format);
  }
  Action action = {json.value("id", id), json.at("assignment"), json.at("by"), json.at("at"),
                   json.value("sheet", "")};
  if (action.id != id && (action.id.empty() || action.id != action_id_in(action.id))) {
    throw Error("'{}' is not the id of an action", action.id);
  }
  for (const Json& added : json.value("adds", Json::array())) {
    action.adds.push_back(read_mark(added));
  }
  action.removes = json.value("removes", Ids());
  action.undoes = json.value("undoes", "");
  for (const Json& move : json.value("moves", Json::array())) {
    action.moves.push_back(read_move(move));
  }
  action.saw = json.value("saw", std::set<std::string>());
  action.missed = json.value("missed", std::set<std::string>());
  if (found == 1) {
    upgrade_action(action, json);
  }
  number_marks(action);
  return action;
}

// Without what it has from its action.
Json mark_json(const Mark& mark) {
  Json json = {{"kind", mark.is_verdict() ? "verdict" : "note"},
               {"submission", mark.owner.submission},
               {"student", mark.owner.student}};
  if (!mark.owner.keys.empty()) {
    json["keys"] = mark.owner.keys;
  }
  json["digest"] = mark.digest;
  set_if_any(json, "check", mark.check);
  if (!mark.location.file.empty()) {
    json["file"] = mark.location.file;
    json["line"] = mark.location.line;
    json["quote"] = mark.quote;
  }
  set_if_any(json, "deduction", mark.deduction);
  if (mark.points) {
    json["points"] = *mark.points;
  }
  set_if_any(json, "text", mark.text);
  set_if_any(json, "replaces", mark.replaces);
  set_if_any(json, "stamp", mark.stamp);
  return json;
}

Json move_json(const MarkMove& move) {
  return {{move.kind == MarkMove::Kind::check ? "check" : "student", move.from}, {"to", move.to}};
}

}  // namespace

std::string action_of(const std::string& mark_id) {
  return mark_id.substr(0, mark_id.rfind('.'));
}

std::string new_action_id() {
  return fmt::format(
      "{}-{:08x}",
      cctz::format("%Y%m%d-%H%M%S-%E6f", std::chrono::system_clock::now(), cctz::utc_time_zone()),
      std::random_device()());
}

std::string action_id_in(std::string_view text) {
  constexpr std::string_view form = "xxxxxxxx-xxxxxx-xxxxxx-xxxxxxxx";
  const auto fits = [](unsigned char letter, char wanted) {
    return wanted == 'x' ? std::isxdigit(letter) != 0 : letter == '-';
  };
  const auto found = std::search(text.begin(), text.end(), form.begin(), form.end(), fits);
  return std::string(text.substr(static_cast<std::size_t>(found - text.begin()), form.size()));
}

void number_marks(Action& action) {
  std::size_t number = 0;
  for (Mark& mark : action.adds) {
    mark.id = fmt::format("{}.{}", action.id, ++number);
    mark.by = action.by;
  }
}

Mark read_mark(const Json& json) {
  const std::string kind = json.at("kind");
  if (kind != "note" && kind != "verdict") {
    throw Error("'{}' is not a kind of mark", kind);
  }
  Mark mark = {.kind = kind == "note" ? Mark::Kind::note : Mark::Kind::verdict};
  for (const auto& [key, field] : {std::pair("submission", &mark.owner.submission),
                                   {"student", &mark.owner.student},
                                   {"digest", &mark.digest},
                                   {"check", &mark.check},
                                   {"file", &mark.location.file},
                                   {"quote", &mark.quote},
                                   {"deduction", &mark.deduction},
                                   {"text", &mark.text},
                                   {"replaces", &mark.replaces},
                                   {"stamp", &mark.stamp}}) {
    *field = json.value(key, "");
  }
  mark.location.line = json.value("line", 0);
  mark.owner.keys = json.value("keys", std::vector<Key>());
  if (json.contains("points")) {
    mark.points = json.at("points").get<double>();
  }
  if (mark.points.value_or(0) < 0 || mark.location.line < 0) {
    throw Error("neither points nor a line can be below 0");
  }
  return mark;
}

std::string action_to_json(const Action& action) {
  Json json = {{"format", format},
               {"id", action.id},
               {"assignment", action.assignment},
               {"by", action.by},
               {"at", action.at}};
  set_if_any(json, "sheet", action.sheet);
  if (!action.adds.empty()) {
    json["adds"] = json_array_of(action.adds, mark_json);
  }
  if (!action.removes.empty()) {
    json["removes"] = action.removes;
  }
  set_if_any(json, "undoes", action.undoes);
  if (!action.moves.empty()) {
    json["moves"] = json_array_of(action.moves, move_json);
  }
  if (!action.saw.empty()) {
    json["saw"] = action.saw;
  }
  if (!action.missed.empty()) {
    json["missed"] = action.missed;
  }
  return json_document(std::move(json));
}

Action action_from_json(std::string_view json, const std::string& id, const std::string& name) {
  try {
    return read_action(Json::parse(json), id);
  } catch (const std::exception& error) {
    throw Error("{}: not a file of marks: {}", name, error.what());
  }
}

std::string own_user_name() {
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_name : "someone";
}

}  // namespace gradekit
