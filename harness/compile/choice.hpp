#pragma once

// Which of a build's files go into its program.

#include <set>
#include <string>
#include <vector>

#include "harness/compile/unit.hpp"

namespace gradekit {

struct ChosenUnits {
  Units units;                    ///< In the order of linking
  std::set<std::string> missing;  ///< The symbols that they need and lack, a library's among them

  bool has(const Unit& unit) const;
  /// The unit whose main is run, or null.
  const Unit* main() const;
};

/// Tests bring their own main, and calls need none.
enum class Main { wanted, unwanted };

/// Chooses among the units that have compiled.
ChosenUnits choose_units(const std::vector<Unit>& units, Main main);

/// Whether the unit's text gives any hope that it defines one of `symbols`.
bool may_define(const Unit& unit, const std::set<std::string>& symbols);

}  // namespace gradekit
