#include "harness/compile/build_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/failures.hpp"
#include "harness/toolchain/warnings.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool clashes(const Unit& unit, const ChosenUnits& choice) {
  return std::ranges::any_of(choice.units, [&](const Unit* chosen) {
    return std::ranges::any_of(unit.symbols.unique, [&](const std::string& name) {
      return chosen->symbols.unique.contains(name);
    });
  });
}

// Empty where leaving it out is just what its author expects.
std::string why_left_out(const BuildPlan& plan, const Unit& unit, const std::vector<Unit>& units,
                         const ChosenUnits& choice) {
  if (plan.holds_tests(unit.path)) {
    return "it holds tests";
  }
  const bool has_unwanted_main =
      unit.has_main && (plan.request().tests != nullptr || choice.main() == nullptr);
  const bool is_anothers = plan.is_asked_for(unit.path) && !plan.request().rules.programs.empty();
  if (is_included(unit.path, units) || is_anothers || (has_unwanted_main && !unit.has_failed())) {
    return "";
  }
  if (unit.has_failed()) {
    return fmt::format("it does not compile ({})", first_error(plan, unit));
  }
  if (unit.has_main && choice.main() != nullptr) {
    return "the main that runs is in " + choice.main()->path;
  }
  if (!unit.lacks.empty()) {
    return fmt::format("nothing needs it, and it uses {}, which is never defined", unit.lacks);
  }
  return clashes(unit, choice) ? "it defines again what another file has, and nothing needs it"
                               : "nothing needs it";
}

void note_refused_calls(std::string_view names, const char* why, const ChosenUnits& choice,
                        Build& build) {
  for (const std::string& name : split(names, ' ')) {
    if (std::ranges::any_of(choice.units, [&](const Unit* unit) {
          return unit->kind == UnitKind::student && unit->symbols.needed.contains(name);
        })) {
      build.notes.push_back(fmt::format("Your code calls {}(), which fails here: {}.", name, why));
    }
  }
}

}  // namespace

void add_notes(const BuildPlan& plan, const std::vector<Unit>& units, const ChosenUnits& choice,
               Build& build) {
  const Unit* main = choice.main();
  for (const Unit& unit : units) {
    if (!plan.is_own(unit.path)) {
      continue;
    }
    if (!choice.has(unit)) {
      if (const std::string why = why_left_out(plan, unit, units, choice); !why.empty()) {
        build.notes.push_back(fmt::format("{} was left out: {}.", unit.path, why));
      }
    } else if (plan.request().tests == nullptr && build.executable.has_main && &unit != main &&
               unit.symbols.defined.contains("main")) {
      build.notes.push_back(fmt::format("{} defines main too, but the one that runs is in {}.",
                                        unit.path, main->path));
    }
  }
  for (const Unit* unit : choice.units) {
    add_warnings(build, unit->result.log, plan.own());
    if (build.needs_person.empty()) {
      build.needs_person = unit->fence.doubt;
    }
  }
  if (!plan.request().may_start_processes) {
    note_refused_calls("fork popen posix_spawn system vfork",
                       "a submission may not start processes", choice, build);
  }
  note_refused_calls(
      "socket socketpair mkfifo mknod shmget semget msgget mq_open memfd_create inotify_init "
      "inotify_init1 setsid",
      "the grader refuses it to every submission", choice, build);
}

}  // namespace gradekit
