#pragma once

#include <string>

#include "harness/sandbox/fault.hpp"

namespace gradekit {

/// What usually causes such a fault, or an empty string.
std::string advice_on_fault(const Fault& fault);

}  // namespace gradekit
