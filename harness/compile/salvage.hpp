#pragma once

// A file that does not compile has no object to ask. So the parts that the compiler rejects are
// blanked, functions' bodies first, until it accepts the rest.

#include <set>
#include <string>
#include <string_view>

#include "harness/compile/compiler.hpp"
#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

struct Salvage {
  std::string assembly;            ///< Unoptimised. Empty if nothing could be saved
  std::set<std::string> rejected;  ///< The functions named in what was lost
};

/// A source that compiles is listed as it is. Only `own` files are cut.
Salvage salvage(const Compiler& compiler, Source source, const FileFilter& own);

/// As bare_code, with spaces between the braces of each function too.
std::string without_function_bodies(std::string_view text);

/// Whether `name` stands before a parenthesis in `code`, as a function does.
bool names_function(std::string_view code, const std::string& name);

/// All such names that are outside functions' bodies.
std::set<std::string> functions_named(std::string_view text);

}  // namespace gradekit
