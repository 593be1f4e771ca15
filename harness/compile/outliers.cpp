#include "harness/compile/outliers.hpp"

#include <algorithm>
#include <utility>

#include "harness/source/folder_kinds.hpp"

namespace gradekit {
namespace {

// What the solution is known to be made of. The program's main stands in if no file is asked for.
std::set<std::string> core_files(const BuildPlan& plan, const std::vector<Unit>& units) {
  std::set<std::string> files;
  for (const auto& [path, text] : plan.tree().files()) {
    if (plan.is_own(path) && plan.is_asked_for(path)) {
      files.insert(path);
    }
  }
  const auto main = std::ranges::find_if(units, &Unit::has_main);
  if (files.empty() && plan.request().tests == nullptr && main != units.end() &&
      plan.is_own(main->path)) {
    files.insert(main->path);
  }
  return files;
}

}  // namespace

void mark_outliers(const BuildPlan& plan, std::vector<Unit>& units) {
  std::set<std::string> files = core_files(plan, units);
  std::set<std::string> folders;
  std::ranges::transform(files, std::inserter(folders, folders.end()), project_folder);
  std::set<std::string> with_main;
  for (Unit& unit : units) {
    unit.is_outlying = !files.empty() && unit.kind == UnitKind::student && plan.is_own(unit.path);
    if (unit.is_outlying && unit.has_main && !plan.seems_like_tests(unit.path)) {
      with_main.insert(project_folder(unit.path));
    }
  }
  const bool has_main =
      std::ranges::any_of(folders, [&](auto& one) { return with_main.contains(one); });
  std::set<std::string> defined;
  const auto is_tied = [&](const Unit& unit) {
    const std::string folder = project_folder(unit.path);
    const bool is_other_program = has_main && with_main.contains(folder);
    return !unit.is_outlying || folders.contains(folder) ||
           (!is_other_program &&
            (std::ranges::any_of(unit.files, [&](auto& path) { return files.contains(path); }) ||
             std::ranges::any_of(unit.symbols.needed,
                                 [&](auto& name) { return defined.contains(name); })));
  };
  std::set<const Unit*> tied;
  for (bool has_grown = !files.empty(); std::exchange(has_grown, false);) {
    for (Unit& unit : units) {
      if (unit.kind == UnitKind::support || tied.contains(&unit) || !is_tied(unit)) {
        continue;
      }
      has_grown = tied.insert(&unit).second;
      unit.is_outlying = false;
      files.insert(unit.files.begin(), unit.files.end());
      defined.insert(unit.symbols.unique.begin(), unit.symbols.unique.end());
      for (const std::string& path : unit.files) {
        if (path != unit.path && plan.is_own(path)) {
          folders.insert(project_folder(path));
        }
      }
    }
  }
}

}  // namespace gradekit
