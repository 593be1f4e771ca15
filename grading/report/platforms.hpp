#pragma once

// What CI services and course platforms read; docs/ci.md has the rules of each. Unless it says
// otherwise, a function takes the audience's copy of a result.

#include <string>

#include "grading/result/result.hpp"

namespace gradekit {

/// For the log of a GitHub Actions step: the text report, then annotations.
std::string github_log(const Result& result);
/// Markdown for $GITHUB_STEP_SUMMARY.
std::string github_summary(const Result& result);
/// `text` between two lines that keep GitHub's runner from obeying anything in it.
std::string without_workflow_commands(const std::string& text);

std::string junit_report(const Result& result);

/// These two take the instructor's result, as parts of it are shown later, or to staff alone.
std::string gradescope_report(const Result& full_result, Audience audience);
std::string prairielearn_report(const Result& full_result, Audience audience);
std::string autolab_report(const Result& result);
/// Empty after a grader's error, since the format cannot say "no grade".
std::string classroom50_report(const Result& result);
/// Throws an Error that names the variables of Classroom 50's runner that are not set.
void require_classroom50_environment();

}  // namespace gradekit
