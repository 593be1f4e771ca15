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
  using Occurrences = std::vector<CallGraph::Occurrence>;
  using Notes = std::vector<LineNote>;

  Notes check(const Rule& rule) const;
  Notes check_data(const Rule& rule) const;
  Notes check_length(const Rule& rule, const Functions& functions) const;
  Notes check_behaviour(const Rule& rule, const Functions& functions) const;
  /// Where these functions, and those that they call, do what the rule is about.
  Occurrences occurrences(const Rule& rule, const Functions& functions) const;
  /// The student's nodes that were bound to this name.
  Occurrences all(const std::string& name) const;
  Occurrences gotos_that_jump_back() const;

  const Inspection& m_code;
  SyntaxMatches m_matches;
  CallGraph m_graph;
};

}  // namespace gradekit
