#pragma once

#include <string>
#include <string_view>

namespace gradekit {

/// What to do about an error whose cause is well known, such as code written for Windows. Empty for
/// any other.
std::string advice_on(std::string_view error);

/// With an escape such as \u200B for each character that takes no room or looks like a space.
std::string with_invisible_shown(std::string_view text);

}  // namespace gradekit
