#pragma once

#include <string>
#include <string_view>

namespace gradekit {

/// With spaces for its comments, so that every offset and line number holds.
std::string without_comments(std::string_view text);

/// The same, with spaces for its literals and directives too.
std::string bare_code(std::string_view text);

}  // namespace gradekit
