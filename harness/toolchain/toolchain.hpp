#pragma once

#include <string>
#include <vector>

#include "harness/sandbox/launcher.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct Toolchain {
  fs::path compiler;
  std::string name;  ///< "g++ 12.2.0"
  bool is_clang = false;
  int major_version = 0;
  fs::path prefix;       ///< Above the real compiler's bin/
  std::string identity;  ///< Differs between compilers that could make different code
  std::vector<std::string> linker_flags;
  /// Whether it can quickly link AddressSanitizer and the C++ library into a program.
  bool has_static_libraries = false;
};

/// The user's choice, or else the assignment's, or else $CXX, g++ or clang++. Each is a name, a
/// path or empty. Throws if there is no such compiler, or if it is too old.
Toolchain find_toolchain(const std::string& wanted, const std::string& assignments = "");

/// "g++-12" for "gcc-12". Every program is linked as C++, so that is the driver to run.
std::string cpp_driver(const std::string& compiler);

/// Empty if it is not on the PATH.
fs::path find_program(const std::string& name);

/// Starts `tool` with an environment in which it finds its own helpers, and nothing more.
Launch tool_launch(const fs::path& tool, const std::vector<std::string>& arguments,
                   Launch::Role role);

}  // namespace gradekit
