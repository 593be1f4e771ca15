#include "harness/compile/build_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "harness/compile/failures.hpp"
#include "harness/source/lexing.hpp"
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
  return clashes(unit, choice) ? "it defines again what another file has" : "nothing needs it";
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

// Whether a string literal, with its quotes, is an absolute path that confinement closes. A text
// such as "/api/users" need not be a file's name, so it counts only where the code before it opens
// one.
bool is_closed_path(std::string_view literal, std::string_view code_before) {
  const std::string_view path = literal.substr(1);
  const auto is_in = [&](const char* folder) { return path.starts_with(folder); };
  if (std::ranges::any_of(std::array{"/home/", "/Users/", "/mnt/", "C:\\", "C:/"}, is_in)) {
    return true;
  }
  constexpr std::array open_folders = {"/tmp/", "/var/tmp/", "/dev/", "/proc/",
                                       "/sys/", "/usr/",     "/bin/", "/lib"};
  const std::string_view statement = code_before.substr(code_before.find_last_of(";\n") + 1);
  return (contains(statement, "open") || contains(statement, "fstream")) && path.starts_with('/') &&
         contains(path.substr(1), "/") && std::ranges::none_of(open_folders, is_in);
}

// A path on the student's own machine works for them, and is refused here without a word.
void note_closed_paths(const BuildPlan& plan, const ChosenUnits& choice, Build& build) {
  std::set<std::string> files;
  for (const Unit* unit : choice.units) {
    if (std::ranges::any_of(unit->symbols.needed, [](const std::string& name) {
          return contains(name, "open") || contains(name, "fstream");
        })) {
      files.insert(unit->files.begin(), unit->files.end());
    }
  }
  for (const std::string& file : files) {
    if (!plan.tree().files().contains(file) || !plan.is_own(file)) {
      continue;
    }
    std::string note;
    std::string_view code;
    std::ptrdiff_t line = 1;
    rewrite_stretches(plan.text_of(file), [&](std::string_view text, Stretch stretch) {
      if (note.empty() && stretch == Stretch::literal && is_closed_path(text, code)) {
        constexpr std::size_t longest = 120;
        note = fmt::format(
            "Line {} of {} names {}. A submission may not open files outside its working folder, "
            "so use a relative path.",
            line, file, abridge(text, longest));
      }
      code = stretch == Stretch::code ? text : code;
      line += std::ranges::count(text, '\n');
      return std::string();
    });
    if (!note.empty()) {
      build.notes.push_back(note);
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
        build.left_out[unit.path] = why;
      }
    } else if (plan.request().tests == nullptr && build.executable.has_main && &unit != main &&
               unit.symbols.defined.contains("main")) {
      build.notes.push_back(fmt::format("{} defines main too, but the one that runs is in {}.",
                                        unit.path, main->path));
    } else if (unit.is_outlying ||
               (plan.is_put_aside(unit.path) && std::ranges::count(choice.optional, &unit) == 0)) {
      build.notes.push_back(
          fmt::format("{} went into the build, as no other file has what it defines.", unit.path));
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
  note_closed_paths(plan, choice, build);
}

}  // namespace gradekit
