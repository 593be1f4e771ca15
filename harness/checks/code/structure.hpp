#pragma once

#include <vector>

#include "harness/checks/code/call_graph.hpp"
#include "harness/checks/code/rule.hpp"

namespace gradekit {

/// The shape of one submission's code, as far as some rules ask about it.
class Structure {
public:
  /// Runs clang-query, once for each unit. `code` must outlive this.
  Structure(const Inspection& code, const fs::path& tool, const std::vector<Rule>& rules);

  /// `rules` must be among those that it was made for.
  Findings broken(const std::vector<Rule>& rules) const;

private:
  using Functions = CallGraph::Functions;
  using Notes = std::vector<LineNote>;

  Notes check(const Rule& rule) const;
  Notes check_data(const Rule& rule) const;
  Notes check_length(const Rule& rule, const Functions& functions) const;
  Notes check_behaviour(const Rule& rule, const Functions& functions) const;
  /// Where these functions, and those that they call, do what the rule is about.
  std::vector<SyntaxNode> occurrences(const Rule& rule, const Functions& functions) const;
  std::vector<SyntaxNode> loops() const;
  std::vector<SyntaxNode> calls_of(const std::string& callee, Calls calls) const;

  const Inspection& m_code;
  SyntaxMatches m_matches;
  CallGraph m_graph;
};

}  // namespace gradekit
