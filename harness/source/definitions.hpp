#pragma once

// What a source seems to define, going by its text alone. It is for a file that has not been
// compiled, or does not compile; once there is an object, its symbols decide.

#include <string>
#include <string_view>

namespace gradekit {

/// Whether `name` is followed by parameters and a body. "operator" stands for any operator.
bool defines_function(std::string_view text, std::string_view name);

/// Whether there is a struct or class `name` with a body.
bool defines_class(std::string_view text, std::string_view name);

/// With `name` changed to `replacement` in code, but not where it is a member or of namespace std.
std::string rename_in_code(std::string_view text, std::string_view name,
                           std::string_view replacement);

}  // namespace gradekit
