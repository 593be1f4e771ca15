#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

/// An existing course's files, with the solution in the place of any code that students start from.
struct CourseFolder {
  FileSet files;
  FileSet stub;  ///< What students start from
  std::set<std::string> executables;
  std::map<std::string, std::string> set_aside;  ///< The other files, each with the reason
  std::map<std::string, std::string> moved;      ///< Those of them that have a new path
  std::string compilation_database;              ///< Empty if there is none
  std::vector<std::string> flags;                ///< That turn all of its tests on
  std::vector<std::string> notes;
};

CourseFolder read_course_folder(const fs::path& folder);

/// The start of a line of shell that copies moved files back to where the course's scripts expect
/// them. Empty if they name none.
std::string restoring_line(const CourseFolder& course);

}  // namespace gradekit
