#include <algorithm>
#include <map>
#include <tuple>

#include "grading/course/classroom/rescoring_json.hpp"
#include "grading/course/marking/views.hpp"

namespace gradekit {
namespace {

Json row_of(const OpenClass& open, const Work& work, const StudentSummary& summary) {
  Json states = Json::object();
  Json scores = Json::object();
  for (const HandCheck& check : open.manifest().by_hand) {
    const auto found = std::ranges::find(summary.checks, check.id, &CheckSummary::id);
    if (found != summary.checks.end() && found->status != CheckStatus::skipped) {
      const MarkStanding& standing = open.standings_of(work).at(check.id);
      states[check.id] = state_name(standing.state);
      scores[check.id] = standing.score;
    }
  }
  const auto person = [](const Student* student) {
    return Json{
        {"id", student->sender.id},
        {"name", student->sender.name},
        {"keys", json_array_of(student->identity.keys, [](const Key& key) { return key.value; })}};
  };
  return {{"key", work.key},
          {"digest", work_version(work.first())},
          {"people", json_array_of(work.students, person)},
          {"states", std::move(states)},
          {"scores", std::move(scores)}};
}

Json groups_of(const OpenClass& open) {
  Json groups = Json::array();
  const auto key_of = [&](std::size_t place) { return open.works()[place].key; };
  for (const FailureGroup& group : open.groups()) {
    const bool is_by_hand = std::ranges::any_of(open.manifest().by_hand, [&](const auto& check) {
      return std::ranges::count(group.checks, check.id) > 0;
    });
    if (group.students.size() > 1 && !is_by_hand) {
      groups.push_back(
          {{"heading", group.heading}, {"keys", json_array_of(group.students, key_of)}});
    }
  }
  return groups;
}

// The most used come first.
Json earlier_comments(const OpenClass& open) {
  constexpr std::size_t most = 1000;
  using Comment = std::tuple<std::string_view, std::string_view, double>;
  std::map<Comment, int> uses;
  for (const Work& work : open.works()) {
    for (const Mark* mark : open.history_of(work).live()) {
      if (!mark->is_verdict() && mark->deduction.empty()) {
        ++uses[{mark->text, mark->check, mark->points.value_or(0)}];
      }
    }
  }
  std::vector<std::pair<Comment, int>> ranked(uses.begin(), uses.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<Comment, int>::second);
  ranked.resize(std::min(ranked.size(), most));
  return json_array_of(ranked, [](const auto& one) {
    const auto& [text, check, points] = one.first;
    return Json{{"text", text}, {"check", check}, {"points", points}, {"uses", one.second}};
  });
}

}  // namespace

Json class_view(const OpenClass& open) {
  const ClassManifest& manifest = open.manifest();
  Json rows = Json::array();
  for (std::size_t place = 0; place < open.works().size(); ++place) {
    rows.push_back(row_of(open, open.works()[place], open.summaries()[place]));
  }
  return {{"id", open.id()},
          {"version", open.version()},
          {"title", manifest.title.empty() ? manifest.assignment : manifest.title},
          {"user", own_user_name()},
          {"checks", json_array_of(manifest.by_hand, hand_check_json)},
          {"rows", std::move(rows)},
          {"groups", groups_of(open)},
          {"comments", earlier_comments(open)}};
}

}  // namespace gradekit
