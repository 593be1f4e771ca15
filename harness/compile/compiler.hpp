#pragma once

#include <string>

#include "harness/compile/flags.hpp"
#include "harness/compile/precompiler.hpp"
#include "harness/model/specification.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/toolchain/binutils.hpp"
#include "harness/toolchain/tool_runner.hpp"
#include "harness/toolchain/toolchain.hpp"

namespace gradekit {

/// A file to compile: as C if its name says so, and otherwise as C++.
struct Source {
  const SourceTree* tree = nullptr;
  std::string path;
  UnitKind kind = UnitKind::student;
  Arguments last_flags;
};

/// The files in a rule of make's, as -MM writes it: "target: a.c my\ list.h".
std::set<std::string> prerequisites_in(const std::string& rule);

/// The files of its tree that the compiler read for `source`, which is one of them. If it did not
/// compile, those that it seems to include.
std::set<std::string> files_read(const Source& source, const ToolResult& result);

/// A part that does not compile must cost only itself. Until `compile` succeeds, `leave_out`
/// removes the parts that its errors blame, and returns whether there were any. An error in a
/// template shows only at its first use, so one round may not be enough.
template <class Compile, class LeaveOut>
void compile_what_can_be(const Compile& compile, const LeaveOut& leave_out) {
  while (!compile() && leave_out()) {
  }
}

/// Compiles and links for one assignment, confined and through the cache. A file is compiled in a
/// folder that holds just what its cache key covers, so one submission cannot affect another.
class Compiler {
public:
  Compiler(Toolchain toolchain, const Confinement& confinement, const Specification& specification,
           const Variant& variant, int precompile_after);

  const Toolchain& toolchain() const { return m_toolchain; }
  const ToolRunner& tools() const { return m_tools; }
  const Binutils& binutils() const { return m_binutils; }
  const Variant& variant() const { return m_variant; }

  /// The product is an object file, and the log has the warnings.
  ToolResult compile(const Source& source) const;

  /// The product is assembly in which no call is optimised away, with line numbers.
  ToolResult list_assembly(const Source& source) const;

  /// The product is the preprocessor's output, with each #include that it obeyed.
  ToolResult preprocess(const Source& source) const;

  /// Where a symbol has several definitions, the first is taken.
  ToolResult link(const std::vector<std::string>& objects, const Arguments& libraries) const;

private:
  FileFlags flags_for(const Source& source) const;
  ToolResult translate(const Source& source, const Arguments& flags, const char* stage) const;

  Toolchain m_toolchain;
  const BuildRules& m_rules;
  Variant m_variant;
  ToolRunner m_tools;
  Binutils m_binutils;
  mutable Precompiler m_precompiler;
};

}  // namespace gradekit
