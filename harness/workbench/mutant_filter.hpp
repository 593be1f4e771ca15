#pragma once

#include <optional>
#include <string>

#include "harness/source/mutants.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// Tells the mutants of a reference that are worth running. Threads may share it.
class MutantFilter {
public:
  explicit MutantFilter(const Workbench& reference);

  /// False if it does not compile, or compiles to the same code as the reference. A change to a
  /// template may still fail to build with the checks that use it.
  bool keeps(const Mutant& mutant) const;

private:
  enum class Code { broken, same, different };
  Code compare(const Compiler& compiler, const Mutant& mutant) const;

  FileSet m_files;
  Specification m_plain_rules;
  Specification m_inline_rules;
  Compiler m_plain;
  Compiler m_with_inline_functions;
};

}  // namespace gradekit
