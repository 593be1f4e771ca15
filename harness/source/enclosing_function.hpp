#pragma once

#include <string>
#include <string_view>

namespace gradekit {

/// The name, without its class, of the function whose body holds that line; or empty. It goes by
/// braces alone, so it serves to arrange a report, and never to decide a verdict.
std::string enclosing_function(std::string_view text, int line);

}  // namespace gradekit
