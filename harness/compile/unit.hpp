#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/compile/compiler.hpp"
#include "harness/compile/macro_fence.hpp"
#include "harness/model/build.hpp"
#include "harness/toolchain/symbols.hpp"

namespace gradekit {

/// Where the sources of harness/sdk/runtime lie in a build.
constexpr const char* runtime_folder = "gradekit-runtime/";

/// When a file goes into the program.
enum class Need {
  always,
  if_it_fits,   ///< Unless it clashes, or does not compile or link, as a scratch file may
  on_demand,    ///< Only for a definition that no other file has
  last_resort,  ///< Only for one that the linker has found no library to have either
};

/// One file to compile, and what came of it.
struct Unit : Source {
  Need need = Need::always;
  bool is_deferred = false;  ///< Not compiled unless it may have something that is missing
  int rank = 0;              ///< Of two files that have one definition, the lower is taken
  ToolResult result;
  Symbols symbols;
  std::set<std::string> files;  ///< Those that it is made of
  /// Its symbols tell, or those of what can be salvaged of it. Until it is compiled, its text.
  bool has_main = false;
  bool is_old_copy = false;  ///< Of a file with a lower rank
  bool is_outlying = false;  ///< In another folder than the solution, and with no tie to it
  bool is_unfit = false;     ///< The program does not link with it
  std::string lacks;         ///< The name for want of which it did not fit
  /// Set if this file is the instructor's: it tells the student's, whose macros must not reach it.
  FileFilter students;
  InterfaceNames interface;
  MacroFence fence;

  void compile(const Compiler& compiler) {
    is_deferred = false;
    if (students && !fence.tree) {
      fence = fence_macros(compiler, *this, students, interface);
      tree = fence.tree ? fence.tree.get() : tree;
    }
    result = compiler.compile(*this);
    symbols = read_symbols(result.product);
    files = files_read(*this, result);
    has_main = result.succeeded ? symbols.defined.contains("main") : has_main;
  }
  bool has_failed() const { return !is_deferred && !result.succeeded; }
};

using Units = std::vector<const Unit*>;

/// Thrown within the builder when the submission is at fault, and returned as a Build.
struct BuildFailure {
  BuildFault fault;
  std::string message;
  std::vector<Diagnostic> diagnostics;
  std::vector<TracedError> test_errors;
};

}  // namespace gradekit
