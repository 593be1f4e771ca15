#include "harness/compile/inline_functions.hpp"

#include <algorithm>
#include <utility>

#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"

namespace gradekit {
namespace {

bool asks_to_optimise(const BuildRules& rules) {
  const auto level = std::find_if(rules.flags.rbegin(), rules.flags.rend(),
                                  [](const std::string& flag) { return flag.starts_with("-O"); });
  return level != rules.flags.rend() && *level != "-O0";
}

}  // namespace

bool emit_inline_functions(const Compiler& compiler, const BuildRules& rules,
                           std::vector<Unit>& units, const std::set<std::string>& undefined) {
  if (!asks_to_optimise(rules)) {
    return false;
  }
  const std::string flag = "-fgnu89-inline";
  bool has_changed = false;
  for (Unit& unit : units) {
    const auto is_its_own = [&](const std::string& name) {
      return unit.symbols.needed.contains(name) && std::ranges::any_of(unit.files, [&](auto& path) {
               return defines_function(unit.tree->files().at(path), name);
             });
    };
    if (is_c_source_name(unit.path) && std::ranges::count(unit.last_flags, flag) == 0 &&
        std::ranges::any_of(undefined, is_its_own)) {
      Unit again = unit;
      again.last_flags.push_back(flag);
      again.compile(compiler);
      if (again.result.succeeded) {
        unit = std::move(again);
        has_changed = true;
      }
    }
  }
  return has_changed;
}

}  // namespace gradekit
