#pragma once

#include <string>

#include "harness/compile/precompiler.hpp"
#include "harness/compile/tool_runner.hpp"
#include "harness/compile/toolchain.hpp"
#include "harness/model/specification.hpp"
#include "harness/source/source_tree.hpp"

namespace gradekit {

/// Whose code a file is, which decides its flags.
enum class UnitKind {
  student,
  adapter,  ///< Always C++20 or later, and free of the assignment's warning flags
  test,     ///< An instructor's test, compiled against the student's headers
  support,  ///< The same for every student, and not sanitized
};

enum class Flavour {
  sanitized,
  portable,  ///< Static and not sanitized, to run on other machines
};

/// Compiles and links for one assignment, confined and through the cache. A file is compiled in a
/// folder that holds just what its cache key covers, so one submission cannot affect another.
class Compiler {
public:
  Compiler(Toolchain toolchain, const Confinement& confinement, const Specification& specification,
           Flavour flavour, int precompile_after);

  const Toolchain& toolchain() const { return m_toolchain; }
  const ToolRunner& tools() const { return m_tools; }
  Flavour flavour() const { return m_flavour; }

  /// The product is an object file.
  ToolResult compile(const SourceTree& tree, const std::string& source, UnitKind kind) const;

  /// The product is assembly in which no call is optimised away, with line numbers.
  ToolResult list_assembly(const SourceTree& tree, const std::string& source, UnitKind kind) const;

  /// Where a symbol has several definitions, the first is taken.
  ToolResult link(const std::vector<std::string>& objects, const Arguments& libraries) const;

private:
  Arguments flags_for(UnitKind kind) const;
  /// Those of them that the assignment gives.
  Arguments own_flags(UnitKind kind) const;
  ToolResult translate(const SourceTree& tree, const std::string& source, UnitKind kind,
                       const Arguments& flags, const char* stage) const;

  Toolchain m_toolchain;
  const BuildRules& m_rules;
  Flavour m_flavour;
  ToolRunner m_tools;
  mutable Precompiler m_precompiler;
};

}  // namespace gradekit
