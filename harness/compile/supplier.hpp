#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "harness/compile/scratch.hpp"

namespace gradekit {

/// Finds what a program still lacks among the `units` that were put off or held back, and takes out
/// those that spoil its link.
class Supplier {
public:
  Supplier(const Compiler& compiler, const BuildPlan& plan, std::vector<Unit>& units,
           const Outlines& outlines)
      : m_compiler(compiler), m_plan(plan), m_units(units), m_outlines(outlines) {}

  /// In order of rank, and only until it is known which runs, or that two have an equal claim.
  void compile_mains();
  /// Chooses, once every deferred unit that may have something missing is compiled.
  ChosenUnits choose(Main main);
  /// Changes one thing after a link has failed. False if nothing is left to try.
  bool mend(const ChosenUnits& choice, const std::set<std::string>& undefined);

private:
  bool compile_one_deferred(const std::function<bool(const Unit&)>& is_worth_it);
  bool call_on_last_resort(const ChosenUnits& choice, const std::set<std::string>& undefined);
  bool leave_out_unfit(const ChosenUnits& choice, const std::set<std::string>& undefined);

  const Compiler& m_compiler;
  const BuildPlan& m_plan;
  std::vector<Unit>& m_units;
  const Outlines& m_outlines;
};

}  // namespace gradekit
