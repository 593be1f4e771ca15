#pragma once

#include <algorithm>
#include <set>
#include <string>

namespace gradekit {

inline bool overlap(const std::set<std::string>& few, const std::set<std::string>& many) {
  return std::ranges::any_of(few, [&](const std::string& one) { return many.contains(one); });
}

}  // namespace gradekit
