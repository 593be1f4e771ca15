#pragma once

// Asking clang-query about a submission, and reading what it prints.

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "harness/checks/code/inspection.hpp"

namespace gradekit {

/// A piece of the syntax tree.
struct SyntaxNode {
  using Position = std::pair<int, int>;  ///< Line and column

  std::string file;  ///< Empty unless it is the student's
  Position start;
  Position end;
  std::string text;     ///< As the student wrote it, as far as its first line goes
  std::string summary;  ///< The first line of its dump, if the query asked for one

  Location location() const { return {file, start.first}; }
  bool contains(const SyntaxNode& inner) const {
    return file == inner.file && start <= inner.start && inner.start < end;
  }
};

/// The nodes that one match bound, by name.
using SyntaxMatch = std::map<std::string, SyntaxNode>;

struct SyntaxMatches {
  std::vector<std::vector<SyntaxMatch>> by_unit;
  std::string doubt;

  /// The nodes bound to this name that lie in the student's files.
  std::vector<SyntaxNode> all(const std::string& name) const;
  /// The same, each with the node that its match bound to `other`.
  std::vector<std::pair<SyntaxNode, SyntaxNode>> pairs(const std::string& name,
                                                       const std::string& other) const;
};

/// Runs `commands` on each unit. In them, `own` matches whatever is not in a system header.
SyntaxMatches query_syntax(const Inspection& code, const fs::path& tool,
                           const std::string& commands);

}  // namespace gradekit
