#pragma once

// The table at the top of the text report.

#include "grading/report/text_page.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

/// Whether there is one check, and its failure's own heading says all that its row would.
bool is_lone_failure(const Result& result);

/// A line for each check if there are few, and otherwise for each group.
void write_overview(TextPage& page, const Result& result);

/// Whether the overview already says of the check's line that it is not started.
bool is_shown_as_not_started(const Result& result, const CheckResult& check);

}  // namespace gradekit
