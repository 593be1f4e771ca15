#include "harness/compile/inline_functions.hpp"

#include <algorithm>
#include <utility>

#include "harness/source/file_kinds.hpp"

namespace gradekit {

bool asks_to_optimise(const BuildRules& rules) {
  const auto level = std::find_if(rules.flags.rbegin(), rules.flags.rend(),
                                  [](const std::string& flag) { return flag.starts_with("-O"); });
  return level != rules.flags.rend() && *level != "-O0";
}

bool emit_inline_functions(const Compiler& compiler, const BuildRules& rules,
                           std::vector<Unit>& units, const std::set<std::string>& undefined) {
  if (!asks_to_optimise(rules)) {
    return false;
  }
  const auto has_one = [&](const std::set<std::string>& names) {
    return std::ranges::any_of(undefined, [&](auto& name) { return names.contains(name); });
  };
  bool has_changed = false;
  for (Unit& unit : units) {
    if (is_c_source_name(unit.path) && has_one(unit.symbols.needed)) {
      Unit again = unit;
      again.last_flags.emplace_back("-fgnu89-inline");
      again.compile(compiler);
      if (has_one(again.symbols.defined)) {
        unit = std::move(again);
        has_changed = true;
      }
    }
  }
  return has_changed;
}

}  // namespace gradekit
