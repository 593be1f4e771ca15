#pragma once

// The text report. Each function takes the audience's copy of a result.

#include <string>

#include "grading/result/result.hpp"

namespace gradekit {

struct TextStyle {
  bool colour = false;
  std::size_t width = 0;  ///< Where prose is wrapped. 0: nowhere
};

/// Plain unless standard output is a terminal, and without colour under NO_COLOR or TERM=dumb.
TextStyle standard_output_style();

std::string text_report(const Result& result, const TextStyle& style = {});

/// What the report says under one check's heading, for platforms that list the checks themselves.
std::string check_text(const Result& result, const CheckResult& check);
/// What it says of the whole: the compiler's errors, adjustments and notes.
std::string remarks_text(const Result& result);

}  // namespace gradekit
