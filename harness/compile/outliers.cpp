#include "harness/compile/outliers.hpp"

#include <algorithm>
#include <utility>

namespace gradekit {

void mark_outliers(const BuildPlan& plan, std::vector<Unit>& units) {
  std::set<fs::path> folders;
  std::set<std::string> files;
  std::set<std::string> defined;
  for (const auto& [path, text] : plan.tree().files()) {
    if (plan.is_own(path) && plan.is_asked_for(path)) {
      folders.insert(fs::path(path).parent_path());
      files.insert(path);
    }
  }
  for (Unit& unit : units) {
    unit.is_outlying = !folders.empty() && unit.kind == UnitKind::student && plan.is_own(unit.path);
  }
  const auto is_tied = [&](const Unit& unit) {
    return !unit.is_outlying || folders.contains(fs::path(unit.path).parent_path()) ||
           std::ranges::any_of(unit.files, [&](auto& path) { return files.contains(path); }) ||
           std::ranges::any_of(unit.symbols.needed,
                               [&](auto& name) { return defined.contains(name); });
  };
  std::set<const Unit*> tied;
  for (bool has_grown = !folders.empty(); std::exchange(has_grown, false);) {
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
          folders.insert(fs::path(path).parent_path());
        }
      }
    }
  }
}

}  // namespace gradekit
