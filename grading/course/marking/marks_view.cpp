#include <algorithm>
#include <array>

#include "grading/course/marking/views.hpp"
#include "grading/course/marks/marked_result.hpp"
#include "grading/report/content.hpp"

namespace gradekit {
namespace {

Json mark_view(const Mark& mark, const Location& place) {
  return {{"id", mark.id},
          {"kind", mark.is_verdict() ? "verdict" : "note"},
          {"check", mark.check},
          {"file", place.file},
          {"line", place.line},
          {"deduction", mark.deduction},
          {"points", mark.points ? Json(*mark.points) : Json()},
          {"text", mark.text},
          {"by", mark.by}};
}

// Newest first.
Json history_view(const History& history, const ClassMarks& marks) {
  const auto as_made = [](const Mark& mark) { return mark_view(mark, mark.location); };
  Json view = Json::array();
  for (std::size_t place = history.entries().size(); place-- > 0;) {
    const History::Entry& entry = history.entries()[place];
    Json removed = Json::array();
    for (const std::string& id : entry.removes) {
      if (const Mark* mark = history.find(id)) {
        removed.push_back(as_made(*mark));
      }
    }
    if ((!entry.adds.empty() || !removed.empty()) && entry.action->undoes.empty()) {
      view.push_back({{"id", entry.id},
                      {"by", entry.action->by},
                      {"at", entry.action->at},
                      {"sheet", fs::path(entry.action->sheet).filename().string()},
                      {"undone", history.is_undone(place)},
                      {"others", marks.touched_by(entry.id).size() - 1},
                      {"added", json_array_of(entry.adds, as_made)},
                      {"removed", std::move(removed)}});
    }
  }
  return view;
}

}  // namespace

const char* state_name(MarkStanding::State state) {
  constexpr std::array names = {"unmarked", "marked", "look_again", "conflict", "incomplete"};
  return names.at(static_cast<std::size_t>(state));
}

Json marks_view(const OpenClass& open, const Work& work, const Result& result) {
  const History& history = open.history_of(work);
  const std::string version = version_of(work, result);
  Json standings = Json::object();
  std::map<std::string, double> taken;
  for (const HandCheck& check : open.manifest().by_hand) {
    if (!can_be_marked(result, check.id)) {
      continue;
    }
    const auto side_view = [&](std::size_t place) {
      const Action& last = *history.entries()[place].action;
      return Json{{"id", last.id},
                  {"by", last.by},
                  {"at", last.at},
                  {"score", standing_in(check, history.as_seen_by(place), version).score}};
    };
    MarkStanding standing = standing_in(check, history, version);
    standings[check.id] = {{"state", state_name(standing.state)},
                           {"why", standing.why},
                           {"score", standing.score},
                           {"sides", json_array_of(standing.sides, side_view)}};
    taken.merge(standing.taken);
  }
  const auto live_view = [&](const Mark* mark) {
    Json view = mark_view(*mark, place_now(*mark, result, version));
    view["original"] = history.original_of(*mark);
    view["taken"] = taken.contains(mark->id) ? Json(taken.at(mark->id)) : Json();
    return view;
  };
  return {{"total", score_text(result)},
          {"standings", std::move(standings)},
          {"live", json_array_of(history.live(), live_view)},
          {"latest", history.latest()},
          {"missing", history.missing()},
          {"history", history_view(history, open.marks())}};
}

}  // namespace gradekit
