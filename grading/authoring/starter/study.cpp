#include "grading/authoring/starter/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_commands = 4;

void survey_with_build(const CourseFolder& course, Study& study) {
  study.survey = survey_course(course.files, study.build);
  study.survey.flags = concatenate(study.survey.flags, course.flags);
}

// Only its run shows how a script compiles.
void learn_build(const OwnCommand& command, const std::vector<BuildStep>& steps,
                 const CourseFolder& course, Study& study) {
  if (study.build.steps.empty() && !steps.empty()) {
    study.build.steps = steps;
    study.build.notes.push_back(fmt::format("Saw how the course builds in '{}'.", command.line));
    survey_with_build(course, study);
  }
}

void observe_commands(const CourseFolder& course, Study& study) {
  for (StudiedCommand& command : study.commands) {
    const Observation seen = observe(command.line, course.files);
    std::vector<BuildStep> steps = read_build_steps(seen.build_lines, course.files);
    if (command.has_guessed_build && !steps.empty()) {
      steps.erase(steps.begin());
    }
    command.is_seen = !seen.runs.empty();
    if (command.is_seen) {
      learn_build(command, steps, course, study);
      command.gaps = reconcile(command.line, course.files, seen, study.survey, study.agreement);
    }
    const bool only_builds = !steps.empty() && seen.exit_code == 0;
    command.may_do_more = command.is_seen ? !command.gaps.actions.empty() : !only_builds;
  }
  std::ranges::stable_partition(
      study.commands, [](const StudiedCommand& command) { return !command.gaps.actions.empty(); });
}

}  // namespace

Study study_course(const CourseFolder& course, std::vector<std::string>& notes) {
  Study study;
  const auto attempt = [&](const char* subject, const auto& action) {
    try {
      action();
    } catch (const Error& error) {
      study.build.notes.push_back(fmt::format("{}: {}", subject, error.what()));
    }
  };
  attempt("The course's build could not be asked", [&] { study.build = ask_own_build(course); });
  survey_with_build(course, study);
  study.agreement.runs = find_runs(course.files, study.build.lines);
  for (const OwnCommand& command : find_commands(study.survey, study.build, course)) {
    if (study.commands.size() < most_commands && !study.survey.solution.empty()) {
      study.commands.push_back({command, false, true});
    }
  }
  attempt("The course's commands could not be run", [&] {
    observe_commands(course, study);
    if (const std::string fault = fault_of_warnings(study.survey, course); !fault.empty()) {
      study.build.notes.push_back(
          fmt::format("Left out {}, with which the solution does not compile here. {}",
                      join(std::exchange(study.survey.warnings, {}), " "), fault));
    }
  });
  notes = concatenate(notes, study.build.notes);
  return study;
}

}  // namespace gradekit
