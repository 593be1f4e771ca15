#pragma once

// Ways in which a submission could switch off what checks it.

#include <string>
#include <string_view>
#include <vector>

#include "harness/compile/unit.hpp"
#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

/// An attribute in this source that exempts code from the sanitizers, or an empty string.
std::string sanitizer_exemption(std::string_view text);

/// Where the unit's `own` files would get round the sanitizers or the library's assertions.
std::vector<Diagnostic> find_tampering(const Unit& unit, const FileFilter& own);

}  // namespace gradekit
