#pragma once

// Which commit of a clone counts, and what a person should know about it.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/policy/policy.hpp"
#include "grading/course/repositories/clones.hpp"
#include "grading/report/attention.hpp"

namespace gradekit {

struct CommitChoice {
  std::optional<Commit> commit;
  /// Late commits are ignored, so the commit's files are graded and not the working tree's. With no
  /// commit there is then nothing to grade.
  bool is_exact = false;
  bool is_rewound = false;  ///< The last commit is passed over
  std::vector<Attention> attention;
  std::vector<std::string> notes;  ///< For the student
};

/// `due` is the student's own deadline, if the policy has one. `id` is the submission's.
CommitChoice choose_commit(const Clone& clone, const std::string& id, const Policy& policy,
                           std::optional<Instant> due);

}  // namespace gradekit
