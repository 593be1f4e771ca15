#pragma once

// Asking clang-query about a submission, and reading what it prints.

#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "harness/checks/code/inspection.hpp"

namespace gradekit {

/// A piece of the syntax tree.
struct SyntaxNode {
  using Position = std::pair<int, int>;  ///< Line and column
  using Key = std::tuple<std::string, Position, std::vector<Position>>;

  std::string file;
  Position start;
  Position end;
  std::vector<Position> in_macros;  ///< Where it starts in each macro that it came from
  bool is_own = false;              ///< Whether `file` is the student's
  std::string summary;              ///< The first line of its dump, if the query asked for one

  Location location() const { return {file, start.first}; }
  /// Equal in every unit, and for a template and its instances, which may start apart.
  Key key() const { return {file, end, in_macros}; }
  /// The name that it declares or refers to, from its summary.
  std::string name() const;
};

/// The nodes that one match bound, by name.
using SyntaxMatch = std::map<std::string, SyntaxNode>;

struct SyntaxMatches {
  std::vector<std::vector<SyntaxMatch>> by_unit;
  std::optional<ReadFailure> failure;

  /// The matches that bound a node of the student's to this name.
  std::vector<SyntaxMatch> with(const std::string& name) const;
};

/// Runs `commands` on each unit. They may use these matchers:
/// - `own`, for whatever is not in a system header;
/// - `function`, for any but a lambda within another, which counts as a part of that;
/// - `held`, which binds "holder" to the `function` around a node, if there is one.
///
/// What they bind to "name" gets its summary, if a command dumps the same node as "dumped".
SyntaxMatches query_syntax(const Inspection& code, const fs::path& tool,
                           const std::string& commands);

/// A matcher for what a programmer means by a name such as "List::size" or "std::pow".
std::string matcher_for_name(const std::string& name);

/// "List" and "size" for "List::size". The first is empty if the name has no scope.
std::pair<std::string, std::string> split_name(const std::string& name);

}  // namespace gradekit
