#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/compile/build_plan.hpp"
#include "harness/compile/choice.hpp"

namespace gradekit {

/// What it takes to write the definitions that a submission lacks.
struct StandIns {
  std::string includes;  ///< Lines that declare the student's classes
  std::vector<DeclaredMethod> methods;
  /// What the stand-in for this function's symbol says when it is called.
  std::function<std::string(const std::string&)> complaint;
};

struct Linked {
  ToolResult result;
  /// Symbols that were never defined. Each has a stand-in that fails whatever calls it.
  std::vector<std::string> stood_in_for;
  std::vector<std::string> still_undefined;
};

Linked link_with_stand_ins(const Compiler& compiler, const BuildPlan& plan,
                           const ChosenUnits& choice, const StandIns& stand_ins);

}  // namespace gradekit
