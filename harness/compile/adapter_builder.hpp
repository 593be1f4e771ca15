#pragma once

#include <deque>
#include <string>
#include <vector>

#include "harness/compile/unit.hpp"
#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

/// Compiles the interface file after a student's headers.
class AdapterBuilder {
public:
  AdapterBuilder(const Compiler& compiler, const BuildRules& rules, const SourceTree& tree,
                 FileFilter own);

  /// Entries that do not compile are left out, with a note each. If `host` names a source, the
  /// adapter is compiled as the end of that file, and stands in for it.
  void compile(const std::string& host = "");

  const Unit& unit() const { return m_unit; }
  const std::vector<std::string>& notes() const { return m_notes; }

  /// The `#include` lines for the student's headers, less those that `host` has already.
  std::string includes(const std::string& host = "") const;

  /// The student's headers that the interface needs, as found in this submission.
  const std::vector<std::string>& headers() const { return m_headers; }

private:
  FileSet files() const;
  bool leave_out_blamed_entries();

  const Compiler& m_compiler;
  const BuildRules& m_rules;
  const SourceTree& m_tree;
  FileFilter m_own;
  std::vector<std::string> m_headers;
  std::string m_host;
  std::vector<std::string> m_interface_lines;
  std::vector<std::string> m_notes;
  std::deque<SourceTree> m_trees;  // One for each try, as its unit refers to it
  Unit m_unit;
};

}  // namespace gradekit
