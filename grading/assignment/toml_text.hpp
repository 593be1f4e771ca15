#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

/// A TOML string on one line, quotes included. `text` must be valid UTF-8.
std::string toml_string(std::string_view text);
std::string toml_list(const std::vector<std::string>& texts);

}  // namespace gradekit
