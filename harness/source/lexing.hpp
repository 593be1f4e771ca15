#pragma once

#include <string>
#include <string_view>

namespace gradekit {

/// Keeps every newline, so that line numbers hold.
std::string without_comments(std::string_view text);

/// With spaces for its comments, literals and directives, so that every offset holds.
std::string bare_code(std::string_view text);

}  // namespace gradekit
