#pragma once

// The compiler's flags, which depend on whose a file is and on its language.

#include <string>
#include <vector>

#include "harness/model/specification.hpp"
#include "harness/model/variant.hpp"
#include "harness/toolchain/tool_runner.hpp"
#include "harness/toolchain/toolchain.hpp"

namespace gradekit {

/// Whose code a file is, which decides its flags.
enum class UnitKind {
  student,
  adapter,  ///< Always C++20 or later, and free of the assignment's warning flags
  test,     ///< An instructor's test, compiled against the student's headers
  support,  ///< The same for every student, and not sanitized
};

/// The flags for one file.
struct FileFlags {
  const Toolchain& toolchain;
  const BuildRules& rules;
  Variant variant;
  UnitKind kind;
  bool is_c;
  Arguments last;

  /// As the course's own build would have them.
  Arguments plain() const;
  /// For the object that is linked. No warning is an error with these.
  Arguments instrumented() const;
  /// Whether the assignment makes this file's warnings errors.
  bool fails_on_warnings() const;
};

/// Those that turn on the assignment's sanitizers, for compiling and for linking.
Arguments sanitizer_flags(const BuildRules& rules);

/// Whether the compiler can give unset variables a value.
bool fills_variables(const Toolchain& toolchain);
/// Those that give a variant's unset variables their value.
Arguments filling_flags(const Toolchain& toolchain, const Variant& variant, bool is_c);
/// The source that a variant which `chooses_fillings` is linked with.
std::string filling_source(const Variant& variant);

/// For the sources of harness/sdk/runtime, after all others.
Arguments runtime_flags(const Toolchain& toolchain, const BuildRules& rules);

/// They go after the objects.
Arguments link_flags(const Toolchain& toolchain, const BuildRules& rules, const Variant& variant);

/// The files that the assignment's `-include` flags name.
std::vector<std::string> forced_includes(const BuildRules& rules);
/// The folders that its `-I` flags name.
std::vector<std::string> include_folders(const BuildRules& rules);

bool is_for_linker(const std::string& flag);

}  // namespace gradekit
