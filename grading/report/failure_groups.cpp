#include "grading/report/failure_groups.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/report/content.hpp"
#include "grading/report/evidence.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool only_white_space(const CheckSummary& check) {
  return check.finding.mismatch.kind == OutputMismatch::Kind::white_space;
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
  if (const auto& [kind, column, words] = check.finding.mismatch;
      kind != OutputMismatch::Kind::other) {
    return fmt::format("slip {}\n{}\n{}", static_cast<int>(kind), check.id,
                       kind == OutputMismatch::Kind::punctuation ? words : "");
  }
  // One symptom stands for all undefined behaviour on an input. The advice follows the cause.
  const bool crashed = check.status != CheckStatus::failed;
  const std::string& sign =
      check.symptom.empty() && crashed ? check.finding.message : check.symptom;
  return sign.empty() ? ""
                      : fmt::format("{}\n{}\n{}\n{}", status_words(check.status), check.id, sign,
                                    crashed ? check.finding.advice : "");
}

// The answers, where they are short, as one message suits any wrong answer.
std::string summary_of(const Finding& finding) {
  constexpr std::size_t longest = 100;
  const std::string answers = fmt::format("{} where {} was expected.", '"' + finding.actual + '"',
                                          '"' + finding.expected + '"');
  const bool is_short = !finding.actual.empty() && !finding.expected.empty() &&
                        answers.size() <= longest && !contains(answers, "\n");
  switch (finding.mismatch.kind) {
    case OutputMismatch::Kind::white_space:
      return "differs from the expected output only in white space.";
    case OutputMismatch::Kind::letter_case:
      return "differs from the expected output only in upper and lower case.";
    case OutputMismatch::Kind::punctuation:
      return "only punctuation is wrong" +
             (finding.mismatch.words.empty() ? "" : ": " + finding.mismatch.words) + '.';
    case OutputMismatch::Kind::other:
      break;
  }
  return is_short ? answers : finding.message;
}

// Groups whose examples look alike differ on another input.
void tell_apart(std::vector<FailureGroup>& groups) {
  std::map<std::string, int> seen;
  for (FailureGroup& group : groups) {
    if (const int number = ++seen[group.heading]; number > 1) {
      group.heading += fmt::format(
          " (Group {} of this kind: it differs from the others on another input.)", number);
    }
  }
}

std::string heading_of(const CheckSummary& check) {
  if (!check.mistake.empty()) {
    return check.mistake;
  }
  const std::string& name = check.title.empty() ? check.id : check.title;
  return name + (check.not_started ? ": not started." : ": " + summary_of(check.finding));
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
  tell_apart(groups);
  return groups;
}

std::size_t count_ungrouped(const std::vector<StudentSummary>& students,
                            const std::vector<FailureGroup>& groups) {
  std::set<std::size_t> grouped;
  for (const FailureGroup& group : groups) {
    grouped.insert(group.students.begin(), group.students.end());
  }
  const auto fails = [](const CheckSummary& check) {
    return went_wrong(check.status) && !check.by_hand && !(check.extra_credit && check.not_started);
  };
  std::size_t count = 0;
  for (std::size_t i = 0; i < students.size(); ++i) {
    count += !grouped.contains(i) && std::ranges::any_of(students[i].checks, fails) ? 1 : 0;
  }
  return count;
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
