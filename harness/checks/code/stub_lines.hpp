#pragma once

#include <set>
#include <string_view>

namespace gradekit {

/// The numbers of the lines of `text` that are the stub's. Each line of the stub stands for one
/// with the same text, in the function or class of the same name, wherever that has moved.
std::set<int> lines_from_stub(std::string_view text, std::string_view stub);

}  // namespace gradekit
