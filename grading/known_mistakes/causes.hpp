#pragma once

// Which failures may be no more than the effects of others.

#include "grading/known_mistakes/signatures.hpp"
#include "harness/model/outcome.hpp"

namespace gradekit {

/// The public checks that went wrong among all that `id` builds on, in the rubric's order.
std::vector<std::string> failing_bases(const std::string& id, const BuildsOn& builds_on,
                                       const std::vector<RubricItem>& rubric,
                                       const std::vector<Outcome>& outcomes);

/// By the id of each failure that may only follow from another, that other's id: a check under
/// which a mistake is named that fails this one too, or else the first that it builds on. No cause
/// is hidden, or has a cause itself. `named` is what name_mistakes returned.
std::map<std::string, std::string> find_causes(const Signatures& signatures,
                                               const std::vector<RubricItem>& rubric,
                                               const std::vector<Outcome>& outcomes,
                                               const std::map<std::string, std::string>& named);

}  // namespace gradekit
