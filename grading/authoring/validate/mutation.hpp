#pragma once

#include <string>
#include <vector>

#include "grading/authoring/validate/validation.hpp"
#include "harness/source/mutants.hpp"

namespace gradekit {

struct MutationScore {
  std::size_t wanted = 0;
  std::size_t total = 0;          ///< Less than `wanted` if the reference has no more
  std::vector<Mutant> survivors;  ///< Those that keep full marks, by file and line
};

/// Grades `count` mutants of the reference that build to other code than it does. The assignment's
/// seed chooses them, whatever `jobs` is. `reference` is its run at that seed.
MutationScore run_mutants(const Pipeline& pipeline, const SampleRun& reference, std::size_t count,
                          int jobs);

std::string mutation_text(const MutationScore& score);

}  // namespace gradekit
