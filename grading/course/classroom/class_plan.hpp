#pragma once

// All that is settled about a class before any submission is run.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/student.hpp"
#include "grading/course/policy/grade_adjustments.hpp"
#include "grading/course/roster/roster.hpp"
#include "grading/intake/download.hpp"
#include "grading/report/pages.hpp"

namespace gradekit {

/// One row of a tournament's standings.csv.
struct Standing {
  std::string submission;
  std::string rank;
  double points = 0;
};

std::vector<Standing> parse_standings(std::string_view bytes, const std::string& name);

struct ClassRules {
  std::optional<Roster> roster;
  Policy policy;
  std::vector<Standing> standings;
};

struct Seat {
  Student student;                       ///< With a grade only if there is no submission
  const DownloadEntry* entry = nullptr;  ///< The submission that counts
};

struct ClassPlan {
  std::vector<Seat> seats;  ///< Sorted by id
  std::vector<Attention> attention;
  Platform platform = Platform::folder;

  /// Equal for the shards of one run.
  std::string digest() const;
};

/// A policy that names an unknown student and a time that cannot be read are Errors, with the file
/// and line. The plan points into `entries`.
ClassPlan plan_class(Platform platform, const std::vector<DownloadEntry>& entries,
                     const ClassRules& rules);

/// Of a result that has been through apply_adjustments.
Grade grade_of(const Result& result);

}  // namespace gradekit
