#pragma once

#include <string>
#include <vector>

#include "grading/course/roster/roster.hpp"

namespace gradekit {

struct Address {
  std::string name;  ///< Of the clone's folder; or of the student, if they have no address
  std::string url;
  std::string why_none;
};

/// One for each repository, so one for a whole team. `pattern` has placeholders such as {login}:
/// a kind of id, "team", or the title of a column. One that the roster cannot fill is an Error.
std::vector<Address> addresses_of(const Roster& roster, const std::string& pattern);

}  // namespace gradekit
