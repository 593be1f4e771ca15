#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

/// What one line includes, in quotes or in angle brackets, as a view into it. Empty if nothing.
std::string_view included_name(std::string_view line);

/// The same for each line of a source file that has one.
std::vector<std::string> included_names(std::string_view text);

}  // namespace gradekit
