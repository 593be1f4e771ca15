#pragma once

#include <string>
#include <vector>

#include "grading/course/classroom/class_manifest.hpp"

namespace gradekit {

struct GradeChange {
  std::string id;
  std::string before;  ///< "7", "7 + 2 extra" or "no grade"
  std::string after;   ///< Likewise, or "no longer listed"
  std::string cause;
};

/// None if nobody was graded before.
std::vector<GradeChange> changes_between(const ClassManifest& before, const ClassManifest& after);

/// Adds them to a CSV file with the time now. A change that is already a student's last one there,
/// because a run was killed just after writing it, is not added again.
void keep_changes(const fs::path& file, const std::vector<GradeChange>& changes);

}  // namespace gradekit
