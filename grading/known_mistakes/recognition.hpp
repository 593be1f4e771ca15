#pragma once

// Recognising a known mistake. The rule throughout is to say nothing rather than guess.

#include <functional>

#include "grading/assignment/assignment.hpp"
#include "grading/known_mistakes/signatures.hpp"
#include "harness/model/outcome.hpp"

namespace gradekit {

/// The mistakes that show in the outcomes of a whole rubric at the signatures' seed. One does when
/// - its checks fail with the same symptoms,
/// - every other failure in those checks' groups belongs to it or to another that shows, and
/// - no other that shows would account for its symptoms as well.
std::vector<const Signature*> matching_mistakes(const std::vector<Signature>& signatures,
                                                const std::vector<Outcome>& outcomes);

/// Whether what the check calls is missing, or is still the stub's code and fails as that does.
bool is_not_started(const Signatures& signatures, const Outcome& outcome,
                    const FunctionDigests& submission);

/// Runs the checks with these ids on the submission again.
using Rerun =
    std::function<std::vector<Outcome>(const std::vector<std::string>& ids, std::uint64_t seed)>;

/// The instructor's words, by the id of each check that they belong under. `rerun` is used when
/// `outcomes` are from another seed than the signatures, or are only a part of the rubric.
std::map<std::string, std::string> name_mistakes(const Signatures& signatures,
                                                 const std::vector<RubricItem>& rubric,
                                                 std::vector<Outcome> outcomes, std::uint64_t seed,
                                                 const Rerun& rerun);

}  // namespace gradekit
