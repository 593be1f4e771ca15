#pragma once

// The formats of `gradekit check`. Each one's default audience and its exit codes are in the
// table of formats.cpp.

#include <string>
#include <vector>

#include "grading/result/result.hpp"

namespace gradekit {

std::vector<std::string> format_names();

/// What the command line said.
struct ReportOptions {
  std::vector<std::string> formats;  ///< None means "text"
  std::vector<std::string> outputs;  ///< Each belongs to the format before it. "-": standard output
  std::vector<std::string> order;    ///< Argument::order, of both
  std::string audience;  ///< "student", "instructor", or empty for each format's default
  bool verbose = false;
};

struct Report {
  std::string format;
  std::string output;  ///< A file, or "-"
  Audience audience = Audience::student;
  bool verbose = false;  ///< Whether a text report has every failure in full
};

/// Throws an Error for wrong usage, such as two reports to one place, so call it before grading.
std::vector<Report> plan_reports(const ReportOptions& options, bool in_handout);

/// Writes each report from the instructor's `result`, and returns the exit code: 2 for a grader's
/// error, 1 for lost points, and otherwise 0. With a format whose platform takes any code but 0
/// for a broken grader, lost points give 0. `submission` is the path that was graded.
int write_reports(const Result& result, const std::vector<Report>& reports,
                  const fs::path& submission = ".");

/// One report in full, with no colour.
std::string render_report(const Result& result, const std::string& format, Audience audience);

}  // namespace gradekit
