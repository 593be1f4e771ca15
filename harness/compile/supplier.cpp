#include "harness/compile/supplier.hpp"

#include <algorithm>
#include <utility>

#include "harness/compile/inline_functions.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

void Supplier::compile_mains() {
  const Unit* first = nullptr;
  for (Unit& unit : m_units) {
    if (!unit.has_main || (first != nullptr && !m_plan.are_rivals(*first, unit, m_units))) {
      continue;
    }
    if (unit.is_deferred) {
      unit.compile(m_compiler);
    }
    if (unit.symbols.defined.contains("main") && std::exchange(first, &unit) != nullptr) {
      return;
    }
  }
}

bool Supplier::compile_one_deferred(const std::function<bool(const Unit&)>& is_worth_it) {
  const auto next = std::ranges::find_if(
      m_units, [&](const Unit& unit) { return unit.is_deferred && is_worth_it(unit); });
  if (next != m_units.end()) {
    next->compile(m_compiler);
  }
  return next != m_units.end();
}

bool Supplier::call_on_last_resort(const ChosenUnits& choice,
                                   const std::set<std::string>& undefined) {
  for (const bool is_old_copy : {false, true}) {
    for (Unit& unit : m_units) {
      const auto is_there = [&](auto& name) { return provides(unit.path, unit.symbols, name); };
      if (unit.need == Need::last_resort && unit.is_old_copy == is_old_copy &&
          std::ranges::any_of(undefined, is_there) && !m_outlines.is_spare_version(unit, choice)) {
        unit.need = Need::on_demand;
        return true;
      }
    }
  }
  return false;
}

// If the link has failed with nothing undefined, any file that nothing needs may be the cause.
bool Supplier::leave_out_unfit(const ChosenUnits& choice, const std::set<std::string>& undefined) {
  bool has_changed = false;
  for (Unit& unit : m_units) {
    const auto lacking = std::ranges::find_if(
        undefined, [&](const std::string& name) { return unit.symbols.needed.contains(name); });
    if ((lacking != undefined.end() || undefined.empty()) && !unit.is_unfit &&
        std::ranges::count(choice.optional, &unit) > 0 && !m_outlines.registers_itself(unit)) {
      unit.lacks = undefined.empty() ? "" : abridge(demangle(*lacking), 100);
      unit.is_unfit = true;
      unit.need = Need::on_demand;
      has_changed = true;
    }
  }
  return has_changed;
}

ChosenUnits Supplier::choose(Main main) {
  ChosenUnits choice;
  do {
    choice = choose_units(m_units, main);
  } while (compile_one_deferred([&](const Unit& unit) { return may_define(unit, choice); }));
  return choice;
}

bool Supplier::mend(const ChosenUnits& choice, const std::set<std::string>& undefined) {
  const auto could_supply = [&](const Unit& unit) {
    return may_define(m_compiler, unit, choice, undefined);
  };
  if (undefined.empty()) {
    return leave_out_unfit(choice, undefined);
  }
  return call_on_last_resort(choice, undefined) ||
         emit_inline_functions(m_compiler, m_plan.request().rules, m_units, undefined) ||
         leave_out_unfit(choice, undefined) || compile_one_deferred(could_supply);
}

}  // namespace gradekit
