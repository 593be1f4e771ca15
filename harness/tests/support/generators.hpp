#pragma once

// For use inside a RapidCheck property.

#include <rapidcheck.h>

#include <string>
#include <vector>

#include "harness/util/text.hpp"

namespace gradekit {

/// Every value is equally likely, the two ends included.
inline int between(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

inline std::string text_from(const std::vector<std::string>& pieces) {
  return join(*rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)), "");
}

}  // namespace gradekit
