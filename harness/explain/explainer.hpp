#pragma once

// Finds evidence for a failure, by making its smallest failing run again in a traced build. It
// says only what that run shows, and only of a failed read unless the run fails as it did before.

#include <cstdint>
#include <vector>

#include "harness/workbench/check_kind.hpp"

namespace gradekit {

struct ExplanationRequest {
  const CheckKind& kind;
  const Outcome& failure;
  /// Runs of the same kind that passed. None may be of a hidden check.
  std::vector<RunRecord> passing;
  std::vector<LineNote> warnings;  ///< The compiler's, of the usual build
  std::uint64_t seed = 0;
  bool wants_trace = false;
};

/// The failure's finding, with whatever evidence there is.
Finding with_evidence(const Workbench& submission, const ExplanationRequest& request);

}  // namespace gradekit
