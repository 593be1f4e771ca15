#pragma once

// Which of a build's files go into its program.

#include <set>
#include <string>
#include <vector>

#include "harness/compile/unit.hpp"

namespace gradekit {

struct ChosenUnits {
  Units units;                    ///< In the order of linking
  Units optional;                 ///< Of those, the ones that the program could do without
  std::set<std::string> missing;  ///< The symbols that the others lack, a library's among them

  bool has(const Unit& unit) const;
  /// The unit whose main is run, or null.
  const Unit* main() const;
};

/// Tests bring their own main, and calls need none.
enum class Main { wanted, unwanted };

/// Chooses among the units that have compiled.
ChosenUnits choose_units(const std::vector<Unit>& units, Main main);

/// Whether a deferred unit is worth compiling for one of `choice.missing`: it has that name outside
/// its functions' bodies.
bool may_define(const Unit& unit, const ChosenUnits& choice);

/// The same for the symbols that a link has left `undefined`, by what the preprocessor makes of the
/// unit. It is slower than the text, and no macro can hide a name from it.
bool may_define(const Compiler& compiler, const Unit& unit, const ChosenUnits& choice,
                const std::set<std::string>& undefined);

/// Whether the `symbols` of this source have `needed`. A test that reads a C header asks for a C++
/// name.
bool provides(const std::string& source, const Symbols& symbols, const std::string& needed);

/// Of the standard library, the compiler or a test framework.
bool is_library_name(const std::string& symbol);

}  // namespace gradekit
