#include "grading/pipeline/selection.hpp"

#include <algorithm>
#include <set>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

std::string replay_command(const Assignment& assignment, const Selection& selection,
                           const std::string& id) {
  std::vector<std::string> words;
  if (!selection.path.empty() && selection.path != ".") {
    words.push_back(selection.path);
  }
  if (!assignment.is_handout) {
    words.insert(words.end(), {"--assignment", assignment.argument});
  }
  words.insert(words.end(), {"--only", id});
  if (selection.seed && *selection.seed != assignment.seed) {
    words.insert(words.end(), {"--seed", std::to_string(*selection.seed)});
  }
  std::string command = assignment.is_handout ? "./check" : "gradekit check";
  for (const std::string& word : words) {
    command += ' ' + shell_word(word);
  }
  return printable_line(command);
}

std::vector<RubricItem> selected_checks(const Assignment& assignment, const Selection& selection) {
  const auto is_named = [](const RubricItem& check, const std::string& name) {
    return check.id == name || check.id.starts_with(name + '.');
  };
  for (const std::string& name : selection.only) {
    if (std::ranges::none_of(assignment.checks,
                             [&](const RubricItem& check) { return is_named(check, name); })) {
      throw Error(no_such_check(assignment.checks, name));
    }
  }
  std::vector<RubricItem> checks;
  for (const RubricItem& check : assignment.checks) {
    if (selection.only.empty() || std::ranges::any_of(selection.only, [&](const auto& name) {
          return is_named(check, name);
        })) {
      checks.push_back(check);
    }
  }
  return checks;
}

// A check depends only on checks above it, so one pass upwards finds them all.
std::vector<RubricItem> with_prerequisites(const Rubric& rubric, RubricItems wanted) {
  std::set<std::string> ids;
  for (const RubricItem& check : wanted) {
    ids.insert(check.id);
  }
  std::vector<RubricItem> all;
  for (auto check = rubric.checks.rbegin(); check != rubric.checks.rend(); ++check) {
    if (ids.contains(check->id)) {
      ids.insert(check->depends_on.begin(), check->depends_on.end());
      all.push_back(*check);
    }
  }
  std::ranges::reverse(all);
  return all;
}

Assignment without_prerequisites(Assignment assignment) {
  for (RubricItem& check : assignment.checks) {
    check.depends_on.clear();
  }
  return assignment;
}

}  // namespace gradekit
