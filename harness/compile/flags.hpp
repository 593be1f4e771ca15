#pragma once

// The compiler's flags, which depend on whose a file is and on its language.

#include <string>
#include <vector>

#include "harness/compile/tool_runner.hpp"
#include "harness/compile/toolchain.hpp"
#include "harness/model/specification.hpp"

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

/// The flags for one file.
struct FileFlags {
  const Toolchain& toolchain;
  const BuildRules& rules;
  bool tolerant;  ///< Whether the program goes on after a memory error
  UnitKind kind;
  bool is_c;
  Arguments last;

  /// As the course's own build would have them.
  Arguments plain() const;
  /// For the object that is linked. No warning is an error with these.
  Arguments instrumented(Flavour flavour) const;
  /// Whether the assignment makes this file's warnings errors.
  bool fails_on_warnings() const;
};

/// They go after the objects.
Arguments link_flags(const Toolchain& toolchain, const BuildRules& rules, Flavour flavour);

/// The files that the assignment's `-include` flags name.
std::vector<std::string> forced_includes(const BuildRules& rules);
/// The folders that its `-I` flags name.
std::vector<std::string> include_folders(const BuildRules& rules);

bool is_for_linker(const std::string& flag);

}  // namespace gradekit
