#pragma once

// What a submission may not use: what its assignment forbids, and ways round the sanitizers.

#include <string>
#include <vector>

#include "harness/compile/diagnostics.hpp"
#include "harness/compile/symbols.hpp"
#include "harness/source/source_tree.hpp"

namespace gradekit {

/// The lines of `file` that include a forbidden header or undo the library's assertions.
std::vector<Diagnostic> forbidden_directives(const SourceTree& tree, const std::string& file,
                                             const std::vector<std::string>& headers);

/// Where lines of `own` files use a forbidden name, going by unoptimised assembly. What the library
/// calls on a student's behalf does not count. A class's name covers its members.
std::vector<Diagnostic> forbidden_uses(const std::string& assembly, const FileFilter& own,
                                       const std::vector<std::string>& names);

}  // namespace gradekit
