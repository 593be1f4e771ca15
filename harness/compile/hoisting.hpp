#pragma once

// A precompiled header changes what compiles unless it holds only what the file would include
// anyway. So each file gets just the library headers that can be moved to its top unnoticed.

#include <set>
#include <string>

#include "harness/source/source_tree.hpp"

namespace gradekit {

using HeaderSet = std::set<std::string>;

/// The costly library headers that `source` always includes, up to the first that comes after a
/// macro that could change it, or after code that already uses a name from it.
HeaderSet hoistable_headers(const SourceTree& tree, const std::string& source);

/// Roughly the time to parse them, in hundredths of a second.
int parse_cost(const HeaderSet& headers);

}  // namespace gradekit
