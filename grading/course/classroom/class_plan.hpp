#pragma once

// All that is settled about a class before any submission is run.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/standings.hpp"
#include "grading/course/classroom/student.hpp"
#include "grading/course/policy/grade_adjustments.hpp"
#include "grading/course/roster/roster.hpp"
#include "grading/intake/download.hpp"
#include "grading/report/pages.hpp"

namespace gradekit {

struct ClassRules {
  std::optional<Roster> roster;
  Policy policy;
  std::vector<Standing> standings;
};

struct PlannedStudent {
  Student student;                       ///< With a grade only if there is no submission
  const DownloadEntry* entry = nullptr;  ///< The submission that counts
};

struct ClassPlan {
  std::vector<PlannedStudent> students;  ///< Sorted by id
  std::vector<Attention> attention;
  Platform platform = Platform::folder;

  /// Equal for the shards of one run.
  std::string digest() const;
};

/// A policy that names an unknown student and a time that cannot be read are Errors, with the file
/// and line. The plan points into `entries`.
ClassPlan plan_class(Platform platform, const std::vector<DownloadEntry>& entries,
                     const ClassRules& rules);

}  // namespace gradekit
