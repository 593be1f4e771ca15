#pragma once

// All that is settled about a class before any submission is run.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/standings.hpp"
#include "grading/course/classroom/student.hpp"
#include "grading/course/policy/grade_adjustments.hpp"
#include "grading/course/repositories/clones.hpp"
#include "grading/course/roster/roster.hpp"
#include "grading/intake/download.hpp"
#include "grading/report/pages.hpp"

namespace gradekit {

/// What a term grants one student.
struct Concession {
  int extra_days = 0;
  bool excused = false;
};

struct ClassRules {
  std::optional<Roster> roster;
  Policy policy;
  std::vector<Standing> standings;
  Clones clones;
  std::map<std::size_t, Concession> concessions;  ///< By place among the roster's rows
  std::string sheet_for_times = "the roster";     ///< Where the instructor is told to give them
};

struct PlannedStudent {
  Student student;                       ///< With a grade only if there is no submission
  const DownloadEntry* entry = nullptr;  ///< The submission that counts
  std::optional<std::size_t> row;        ///< Their place among the roster's rows
  std::optional<Instant> due;            ///< Their own deadline
  /// The files are those of the sender's commit, whatever the clone's working tree has.
  bool is_commit = false;
  std::string tournament_digest;  ///< Of the files that played for them, if that is known

  /// Only for one with a submission. It may be called from any thread.
  Submission load(const Download& download, const Assignment& assignment) const;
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
