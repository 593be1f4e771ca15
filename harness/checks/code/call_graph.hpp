#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/checks/code/syntax_query.hpp"

namespace gradekit {

/// A call in a template, or through a base class, may or may not reach a function of that name.
/// Such doubt always counts for the student.
enum class Calls { certain, possible };

/// Which of a student's functions call which, across all their files.
class CallGraph {
public:
  using Functions = std::set<std::size_t>;

  struct Function {
    SyntaxNode node;
    std::string name;  ///< Without its class or namespace
    std::string type;
    bool is_method = false;
  };

  /// What query_syntax must have been asked.
  static std::string commands();

  explicit CallGraph(const SyntaxMatches& matches);

  /// The definitions. A lambda is part of the function around it.
  const std::vector<Function>& functions() const { return m_functions; }
  /// The one that holds this node, or none.
  Functions around(const SyntaxNode& node) const;
  /// `from`, and all that they call, directly or not.
  Functions reached_from(Functions from, Calls calls) const;
  /// The calls within these functions that lead back to their own caller.
  std::vector<SyntaxNode> recursive_calls(const Functions& within, Calls calls) const;

private:
  struct Call {
    SyntaxNode node;
    std::size_t from = 0;
    std::size_t to = 0;
    bool is_certain = false;
  };

  void add_calls(const SyntaxNode& node, const Functions& callees, bool is_certain);
  void add_call_by_name(const SyntaxNode& node, bool is_member);

  std::vector<Function> m_functions;
  std::vector<Call> m_calls;
};

/// The name that a node such as `items.at` or `sum<T>` ends in.
std::string called_name(const SyntaxNode& node);

}  // namespace gradekit
