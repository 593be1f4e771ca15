#pragma once

// course.toml, as docs/term.md describes it.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/policy/policy.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct Accommodation {
  Mention student;
  int days = 0;       ///< On every deadline
  int late_days = 0;  ///< More in the bank
};

struct Retake {
  std::size_t of = 0;  ///< The place of an assignment that is no retake
  double share = 0;    ///< Of the gain, from 0 to 1
};

/// Its paths are ready to open. They need not exist.
struct CourseAssignment {
  std::string name;  ///< Safe as a folder's name
  std::string where;
  std::string assignment;  ///< For load_assignment
  std::string submissions;
  std::string policy;  ///< May be empty
  std::string sheet;   ///< May be empty
  std::vector<Mention> excused;
  std::optional<Retake> retake;
  std::string column;  ///< Of the gradebook. May be empty
  std::optional<double> out_of;
};

struct CourseFile {
  std::string title;
  Mention roster;
  std::optional<cctz::time_zone> zone;
  int bank = 0;
  int per_assignment = 0;
  std::vector<Accommodation> accommodations;
  std::vector<CourseAssignment> assignments;
};

/// Paths are taken from the folder of `file`. A mistake is an Error with file, line and cause.
CourseFile parse_course_file(std::string_view bytes, const fs::path& file);

}  // namespace gradekit
