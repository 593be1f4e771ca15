#pragma once

#include <string>
#include <string_view>

namespace gradekit {

/// What usually causes a crash that is worded as `what`, or an empty string. `report` is the first
/// line of AddressSanitizer's, if there is one.
std::string advice_on_crash(std::string_view what, std::string_view report);

}  // namespace gradekit
