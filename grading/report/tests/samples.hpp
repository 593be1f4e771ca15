#pragma once

#include <string>

#include "grading/result/result.hpp"

namespace gradekit {

/// Six checks: a pass, two failures with one known mistake, a crash, a hidden failure whose every
/// detail holds the word SECRET, and a skipped check for extra credit.
Result mixed_result();
/// Adds the code of `mixed_result`, with a warning in push.
Result with_sources(Result result);
Result perfect_result();
Result unbuilt_result();
Result error_result();

/// The mixed result, with `text` wherever a student could put it.
Result result_holding(const std::string& text);

/// What would act in a page, a terminal, a log or a summary if it were not escaped.
std::string hostile_text();

}  // namespace gradekit
