#pragma once

#include <string>

#include "harness/model/build.hpp"

namespace gradekit {

/// The advice of a finding with which nothing else is wrong. A class's page groups by it.
inline constexpr std::string_view white_space_advice =
    "Only white space differs: compare the spaces, tabs and line breaks.";

std::string diagnostic_text(const Diagnostic& diagnostic);

/// Why a build failed, and then the compiler's errors, as plain lines. Empty if it built.
std::string failure_text(const Build& build);

}  // namespace gradekit
