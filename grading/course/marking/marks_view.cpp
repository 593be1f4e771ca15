#include <algorithm>
#include <array>

#include "grading/course/marking/views.hpp"
#include "grading/course/marks/marked_result.hpp"
#include "grading/report/content.hpp"

namespace gradekit {
namespace {

Json mark_view(const Mark& mark, const Location& place) {
  return {{"id", mark.id},
          {"kind", mark.kind == Mark::Kind::note ? "note" : "verdict"},
          {"check", mark.check},
          {"file", place.file},
          {"line", place.line},
          {"deduction", mark.deduction},
          {"points", mark.points ? Json(*mark.points) : Json()},
          {"text", mark.text},
          {"by", mark.by}};
}

// The actions that touch this submission, newest first.
Json history_of(const OpenClass& open, const Work& work) {
  const MarkBook& book = open.book();
  Json history = Json::array();
  for (const auto& [id, action] : book.actions()) {
    Json added = Json::array();
    Json removed = Json::array();
    std::set<std::string> others;
    const auto list = [&](Json& marks, const Mark& mark) {
      if (const std::string owner = open.owners().of(mark); owner == work.first().submission) {
        marks.push_back(mark_view(mark, mark.location));
      } else {
        others.insert(owner);
      }
    };
    for (const Mark& mark : action.adds) {
      list(added, mark);
    }
    for (const std::string& mark_id : action.removes) {
      if (const Mark* mark = book.find(mark_id)) {
        list(removed, *mark);
      }
    }
    if (!added.empty() || !removed.empty()) {
      history.push_back({{"id", id},
                         {"by", action.by},
                         {"at", action.at},
                         {"sheet", action.sheet},
                         {"undone", book.is_undone(action)},
                         {"others", others.size()},
                         {"added", std::move(added)},
                         {"removed", std::move(removed)}});
    }
  }
  std::reverse(history.begin(), history.end());
  return history;
}

}  // namespace

const char* state_name(MarkStanding::State state) {
  constexpr std::array names = {"unmarked", "marked", "look_again", "conflict"};
  return names.at(static_cast<std::size_t>(state));
}

Json marks_view(const OpenClass& open, const Work& work, const Result& result) {
  const Marks& marks = open.marks_of(work);
  Json standings = Json::object();
  std::map<std::string, double> taken;
  for (const HandCheck& check : open.manifest().by_hand) {
    if (can_be_marked(result, check.id)) {
      MarkStanding standing = standing_in(check, marks, result.provenance.submission_digest);
      standings[check.id] = {
          {"state", state_name(standing.state)}, {"why", standing.why}, {"score", standing.score}};
      taken.merge(standing.taken);
    }
  }
  const auto live_view = [&](const Mark* mark) {
    return mark_view(*mark, place_now(*mark, result));
  };
  return {{"total", score_text(result)},
          {"standings", std::move(standings)},
          {"live", json_array_of(marks, live_view)},
          {"taken", taken},
          {"history", history_of(open, work)}};
}

}  // namespace gradekit
