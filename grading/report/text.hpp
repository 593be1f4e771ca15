#pragma once

// The text report. Each function takes the audience's copy of a result.

#include <string>

#include "grading/report/text_page.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

/// Every failure in full.
std::string text_report(const Result& result, const TextStyle& style = {});
/// For a screen or two: huge inputs are cut, and a long report tells only of the first failures.
std::string short_text_report(const Result& result, const TextStyle& style = {});

/// What the report says under one check's heading, for platforms that list the checks themselves.
std::string check_text(const Result& result, const CheckResult& check);
/// What it says of the whole: adjustments, notes, comments and the compiler's words.
std::string remarks_text(const Result& result);

}  // namespace gradekit
