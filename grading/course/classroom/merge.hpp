#pragma once

#include <vector>

#include "grading/course/classroom/grade_class.hpp"

namespace gradekit {

/// Opens the finished shards of one run. It throws an Error that names any that is missing, or was
/// graded with another assignment, class or policy.
std::vector<ResultsFolder> open_shards(const std::vector<fs::path>& paths);

/// The manifest of the whole, still without its students.
ClassManifest merged_header(const std::vector<ResultsFolder>& shards);

/// Copies every result into a folder that has begun.
GradedClass merge_shards(const std::vector<ResultsFolder>& shards, const ResultsFolder& folder);

}  // namespace gradekit
