#pragma once

#include <string>

namespace gradekit {

/// The code that `text` really gives: without comments, what follows a function's last `return`,
/// `if (0)` blocks, and the branches of an #if that `original` does not have in the same way.
/// Lines are not kept in their places.
std::string live_code(const std::string& text, const std::string& original);

}  // namespace gradekit
