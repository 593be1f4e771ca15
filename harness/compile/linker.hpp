#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/compile/unit.hpp"

namespace gradekit {

/// Those of `units` that belong in the program, in their order. An optional one that defines again
/// what another has, such as a second main, is taken only if something else needs it.
std::vector<const Unit*> choose_units(const std::vector<Unit>& units);

bool has_main(const std::vector<const Unit*>& units);

/// What is known of the student's classes, for writing the definitions that they lack.
struct Declarations {
  const SourceTree& tree;
  std::string includes;  ///< Lines that declare them
  std::vector<DeclaredMethod> methods;
};

struct Linked {
  ToolResult result;
  /// Functions that were never defined. Each has a stand-in that fails whatever calls it.
  std::vector<std::string> stood_in_for;
  std::vector<std::string> still_undefined;
};

Linked link_with_stand_ins(const Compiler& compiler, const std::vector<const Unit*>& units,
                           const TestSuite& tests, const Declarations& declarations);

}  // namespace gradekit
