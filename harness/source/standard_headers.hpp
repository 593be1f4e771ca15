#pragma once

#include <string>
#include <string_view>

namespace gradekit {

/// Of C or C++, or bits/stdc++.h.
bool is_standard_header(std::string_view name);

/// "string.h" for "cstring". Any other name is returned as it is.
std::string c_spelling_of(std::string_view header);

/// Whether the compiler finds a library's header by this very name, with no flag.
bool is_system_header(const std::string& name);

}  // namespace gradekit
