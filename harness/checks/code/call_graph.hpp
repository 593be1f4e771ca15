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
  };

  /// A call, a loop or the like, with the one function that holds it, or none.
  struct Occurrence {
    SyntaxNode node;
    Functions holder;
  };

  /// What query_syntax must have been asked.
  static std::string commands();

  explicit CallGraph(const SyntaxMatches& matches);

  /// The definitions. A lambda is part of the function around it, if there is one.
  const std::vector<Function>& functions() const { return m_functions; }
  /// The one that a match bound to this name, or none.
  Functions bound(const SyntaxMatch& match, const std::string& name = "holder") const;
  /// `from`, and all that they call, directly or not.
  Functions reached_from(Functions from, Calls calls) const;
  /// The calls within these functions that lead back to their own caller.
  std::vector<Occurrence> recursive_calls(const Functions& within, Calls calls) const;

private:
  struct Call {
    SyntaxNode node;
    std::size_t from = 0;
    std::size_t to = 0;
    bool is_certain = false;
  };

  void add_calls(const SyntaxMatch& match, const std::string& name, const Functions& callees,
                 bool is_certain);

  std::vector<Function> m_functions;
  std::map<SyntaxNode::Key, std::size_t> m_indices;
  std::vector<Call> m_calls;
};

}  // namespace gradekit
