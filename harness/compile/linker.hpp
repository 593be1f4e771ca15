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

/// Links one choice of units, and then again with what they lack.
class Linker {
public:
  /// Makes the first try.
  Linker(const Compiler& compiler, const BuildPlan& plan, const ChosenUnits& choice);

  bool has_succeeded() const { return m_result.succeeded; }
  /// The symbols that neither a unit nor a library defines.
  const std::set<std::string>& undefined() const { return m_undefined; }

  Linked finish(const StandIns& stand_ins);

private:
  void link();
  void link_again_with(const ToolResult& addition);

  const Compiler& m_compiler;
  const BuildPlan& m_plan;
  Units m_units;
  std::vector<std::string> m_objects;
  Arguments m_libraries;
  ToolResult m_result;
  std::set<std::string> m_undefined;
};

}  // namespace gradekit
