#include "grading/course/marks/action.hpp"

#include <pwd.h>
#include <unistd.h>

#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr int format = 1;

Action read_action(const Json& json, const std::string& id) {
  if (const int found = json.at("format"); found != format) {
    throw Error("it has format {}, and this gradekit reads format {}", found, format);
  }
  Action action = {id, json.at("assignment"), json.at("by"), json.at("at"),
                   json.value("sheet", "")};
  for (const Json& added : json.value("adds", Json::array())) {
    Mark& mark = action.adds.emplace_back(read_mark(added));
    mark.id = fmt::format("{}.{}", id, action.adds.size());
    mark.by = action.by;
    mark.at = action.at;
  }
  action.removes = json.value("removes", std::vector<std::string>());
  action.undoes = json.value("undoes", "");
  return action;
}

// Without what it has from its action.
Json mark_json(const Mark& mark) {
  Json json = {{"kind", mark.kind == Mark::Kind::note ? "note" : "verdict"},
               {"submission", mark.submission},
               {"student", mark.student},
               {"digest", mark.digest}};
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
  if (!mark.saw.empty()) {
    json["saw"] = mark.saw;
  }
  return json;
}

}  // namespace

Mark read_mark(const Json& json) {
  const std::string kind = json.at("kind");
  if (kind != "note" && kind != "verdict") {
    throw Error("'{}' is not a kind of mark", kind);
  }
  Mark mark = {.kind = kind == "note" ? Mark::Kind::note : Mark::Kind::verdict,
               .submission = json.value("submission", ""),
               .student = json.value("student", ""),
               .digest = json.value("digest", ""),
               .check = json.value("check", ""),
               .location = {json.value("file", ""), json.value("line", 0)},
               .quote = json.value("quote", ""),
               .deduction = json.value("deduction", ""),
               .text = json.value("text", ""),
               .saw = json.value("saw", std::vector<std::string>())};
  if (json.contains("points")) {
    mark.points = json.at("points").get<double>();
  }
  if (mark.points.value_or(0) < 0 || mark.location.line < 0) {
    throw Error("neither points nor a line can be below 0");
  }
  return mark;
}

std::string action_to_json(const Action& action) {
  Json json = {
      {"format", format}, {"assignment", action.assignment}, {"by", action.by}, {"at", action.at}};
  set_if_any(json, "sheet", action.sheet);
  if (!action.adds.empty()) {
    json["adds"] = json_array_of(action.adds, mark_json);
  }
  if (!action.removes.empty()) {
    json["removes"] = action.removes;
  }
  set_if_any(json, "undoes", action.undoes);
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
