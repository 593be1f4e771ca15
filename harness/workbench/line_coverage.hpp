#pragma once

#include <map>
#include <string>

#include "harness/workbench/build_environment.hpp"

namespace gradekit {

/// How much of a line's code has run.
enum class Reach { none, part, all };

/// By a file's path within the submission, and its line. Only lines with code are there.
using LineCoverage = std::map<std::string, std::map<int, Reach>>;

/// What the runs of a build for coverage have reached so far of the student's own files.
LineCoverage line_coverage(const BuildEnvironment& environment, const Build& build);

}  // namespace gradekit
