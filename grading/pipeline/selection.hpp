#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"

namespace gradekit {

/// Which checks to run, and with what inputs.
struct Selection {
  std::optional<std::uint64_t> seed;  ///< Instead of the assignment's
  std::vector<std::string> only;      ///< Check ids, or groups such as "board". Empty for all
  std::string path;            ///< Of the submission, for the commands that a report suggests
  bool verdicts_only = false;  ///< See RunContext
  bool reproduce = false;      ///< Likewise
  bool trace = false;          ///< Whether failures are wanted with their Finding::trace
  bool trusts_passes = false;  ///< See RunContext. Never for a grade
};

/// In the rubric's order. Throws an Error for a name that matches no check.
std::vector<RubricItem> selected_checks(const Assignment& assignment, const Selection& selection);

/// `wanted` and all that they depend on, in the rubric's order.
std::vector<RubricItem> with_prerequisites(const Rubric& rubric, RubricItems wanted);

/// With each check judged by itself, whatever becomes of those that it depends on.
Assignment without_prerequisites(Assignment assignment);

/// The command that runs just one check of this selection again.
std::string replay_command(const Assignment& assignment, const Selection& selection,
                           const std::string& id);

}  // namespace gradekit
