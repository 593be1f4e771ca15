#pragma once

// Ways in which a submission could switch off what checks it.

#include <string>
#include <string_view>

#include "harness/compile/symbols.hpp"

namespace gradekit {

/// An attribute in this source that exempts code from the sanitizers, or an empty string.
std::string sanitizer_exemption(std::string_view text);

/// A sanitizer's function that the object replaces or misuses, or an empty string.
std::string sanitizer_tampering(const Symbols& symbols);

}  // namespace gradekit
