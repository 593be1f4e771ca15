#pragma once

#include <string>
#include <string_view>

#include "harness/checks/io/comparison.hpp"
#include "harness/model/outcome.hpp"

namespace gradekit {

/// Explains a difference: the message, the two lines, and a short diff in which invisible
/// characters show. `subject` is such as "the output".
Finding explain_difference(std::string_view subject, std::string_view expected,
                           std::string_view actual, const Difference& difference,
                           const Comparison& comparison);

}  // namespace gradekit
