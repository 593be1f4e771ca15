#pragma once

// The stored form of a result, as docs/results.md describes it.

#include <string>
#include <string_view>

#include "grading/result/result.hpp"

namespace gradekit {

/// Ends in a newline. The same result always gives the same bytes.
std::string result_to_json(const Result& result);

/// Throws an Error that starts with `name` for anything but a result in a format that this version
/// knows. Unknown fields are ignored.
Result result_from_json(std::string_view json, const std::string& name);

/// As in the JSON: "build_failed", "timed_out".
std::string_view status_name(ResultStatus status);
std::string_view status_name(CheckStatus status);

}  // namespace gradekit
