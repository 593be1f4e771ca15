#pragma once

#include <string>

#include "harness/model/build.hpp"

namespace gradekit {

std::string diagnostic_text(const Diagnostic& diagnostic);

/// Why a build failed, and then the compiler's errors, as plain lines. Empty if it built.
std::string failure_text(const Build& build);

}  // namespace gradekit
