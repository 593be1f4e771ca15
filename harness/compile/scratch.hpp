#pragma once

// A file that nothing calls is either part of the solution or scratch. The answer must not change
// when it stops compiling, since breaking it could then raise a score. So whole and broken files
// are asked alike, through what can be salvaged of them.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/compile/build_plan.hpp"
#include "harness/compile/choice.hpp"

namespace gradekit {

/// Answers for the `units` of one build. The first question about a unit costs a compile.
class Outlines {
public:
  Outlines(const Compiler& compiler, const BuildPlan& plan, const std::vector<Unit>& units)
      : m_compiler(compiler), m_plan(plan), m_units(units) {}

  /// Whether what is left of a broken unit defines `symbol`, or a part that is lost has its name.
  bool would_define(const Unit& broken, const std::string& symbol) const;
  /// Whether it would define something that `other` does.
  bool would_clash(const Unit& broken, const Unit& other) const;
  /// Whether it is another version of a unit that the program cannot do without.
  bool is_spare_version(const Unit& unit, const ChosenUnits& choice) const;
  /// Whether a student's unit has code that runs uncalled, and is no second copy of another unit.
  bool registers_itself(const Unit& unit) const;
  /// The student's files that nobody asked for, and that do nothing for this program.
  std::set<std::string> scratch_files(const ChosenUnits& choice) const;

private:
  struct Outline {
    Symbols symbols;
    std::set<std::string> rejected;
    bool runs_uncalled = false;
  };

  const Outline& outline_of(const Unit& unit) const;

  const Compiler& m_compiler;
  const BuildPlan& m_plan;
  const std::vector<Unit>& m_units;
  mutable std::map<std::string, Outline> m_known;
};

}  // namespace gradekit
