#include "grading/report/failure_groups.hpp"

#include <algorithm>
#include <map>

#include "grading/report/content.hpp"
#include "grading/report/evidence.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool only_white_space(const CheckSummary& check) {
  return check.finding.advice == white_space_advice;
}

// Equal for the failures that belong together. Empty where nothing tells.
std::string cause_of(const CheckSummary& check) {
  if (!went_wrong(check.status) || !check.follows.empty() ||
      (check.extra_credit && check.not_started)) {
    return "";
  }
  if (!check.mistake.empty()) {
    return "mistake\n" + check.mistake;
  }
  if (only_white_space(check)) {
    return "white space\n" + check.id;
  }
  const bool crashed = check.status != CheckStatus::failed;
  const std::string& sign =
      check.symptom.empty() && crashed ? check.finding.message : check.symptom;
  return sign.empty() ? "" : fmt::format("{}\n{}\n{}", status_words(check.status), check.id, sign);
}

std::string heading_of(const CheckSummary& check) {
  if (!check.mistake.empty()) {
    return check.mistake;
  }
  const std::string& name = check.title.empty() ? check.id : check.title;
  if (only_white_space(check)) {
    return name + ": differs from the expected output only in white space.";
  }
  return name + (check.not_started ? ": not started." : ": " + check.finding.message);
}

void add_once(std::vector<std::string>& ids, const std::string& id) {
  if (std::ranges::count(ids, id) == 0) {
    ids.push_back(id);
  }
}

std::vector<FailureGroup> one_for_each_cause(const std::vector<StudentSummary>& students) {
  std::vector<FailureGroup> groups;
  std::map<std::string, std::size_t> places;
  for (std::size_t student = 0; student < students.size(); ++student) {
    for (const CheckSummary& check : students[student].checks) {
      const std::string cause = cause_of(check);
      if (cause.empty()) {
        continue;
      }
      const auto [place, is_new] = places.try_emplace(cause, groups.size());
      if (is_new) {
        groups.push_back({heading_of(check), {}, {student}, &check, true});
      }
      FailureGroup& group = groups[place->second];
      add_once(group.checks, check.id);
      group.only_white_space = group.only_white_space && only_white_space(check);
      if (group.students.back() != student) {
        group.students.push_back(student);
      }
    }
  }
  return groups;
}

}  // namespace

std::vector<FailureGroup> failure_groups(const std::vector<StudentSummary>& students) {
  std::vector<FailureGroup> causes = one_for_each_cause(students);
  const auto is_named = [](const FailureGroup& group) { return !group.example->mistake.empty(); };
  std::stable_partition(causes.begin(), causes.end(), is_named);

  // One mistake shows in several checks, each of which then finds the very same students.
  std::vector<FailureGroup> groups;
  std::map<std::pair<std::vector<std::size_t>, bool>, std::size_t> places;
  for (FailureGroup& cause : causes) {
    if (cause.students.size() == 1 && !is_named(cause) && !cause.only_white_space) {
      continue;
    }
    const auto [place, is_new] =
        places.try_emplace({cause.students, cause.only_white_space}, groups.size());
    if (is_new || is_named(cause)) {
      groups.push_back(std::move(cause));
    } else {
      add_once(groups[place->second].checks, cause.checks.front());
    }
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const FailureGroup& group) { return group.students.size(); });
  return groups;
}

Html example_of(const FailureGroup& group) {
  const CheckSummary& check = *group.example;
  const bool is_headed_by_message = group.heading.ends_with(check.finding.message);
  return html(
      "<p class=\"quiet\">In <code>{}</code>. For example:</p>\n{}"
      "<div class=\"evidence\">{}</div>\n",
      join(group.checks, ", "),
      is_headed_by_message ? Html() : html("<p class=\"prose\">{}</p>\n", check.finding.message),
      details_list(details_of({.finding = check.finding})));
}

}  // namespace gradekit
