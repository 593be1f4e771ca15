#pragma once

// The students of a class who go wrong in the same way, whether or not anyone foresaw it.

#include <string>
#include <vector>

#include "grading/report/html.hpp"
#include "grading/report/pages.hpp"

namespace gradekit {

struct FailureGroup {
  std::string heading;                ///< The known mistake, or else what the example's check saw
  std::vector<std::string> checks;    ///< The ids of the checks that all of them fail alike
  std::vector<std::size_t> students;  ///< Places in the list given, rising
  const CheckSummary* example = nullptr;  ///< Of the first student, on the first check
  bool only_white_space = false;          ///< Nothing else is wrong with their output there
};

/// Largest first. Students share a group when a check names the same mistake, gets the same wrong
/// answers or the same crash from them, or finds the same slip of white space, case or punctuation.
/// One student alone is a group only by a named mistake or white space. The groups point into
/// `students`.
std::vector<FailureGroup> failure_groups(const std::vector<StudentSummary>& students);

/// How many fail a check and are in none of `groups`.
std::size_t count_ungrouped(const std::vector<StudentSummary>& students,
                            const std::vector<FailureGroup>& groups);

/// The group's checks, and the example's input, expected and actual.
Html example_of(const FailureGroup& group);

}  // namespace gradekit
