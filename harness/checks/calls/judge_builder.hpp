#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/checks/calls/judge_rules.hpp"

namespace gradekit {

/// Names the judge that these rules give with this gradekit. Case files and limits are no part of
/// it.
std::string judge_key(const JudgeRules& rules);

/// The judge's program: a handout's own, one that came with gradekit, a cached one, or else newly
/// built. A mistake in the checks is thrown as an Error with the instructor's file and line.
fs::path find_or_build_judge(const JudgeRules& rules);

/// The bytes of a judge that has nothing of the `omitted` checks among those that are `defined`.
std::string build_public_judge(const JudgeRules& rules, const std::vector<DefinedCheck>& defined,
                               const std::vector<std::string>& omitted);

/// Keeps a judge that goes into a handout, and finds that copy again, if it was made here.
void keep_public_judge(const std::string& bytes);
std::optional<fs::path> find_public_judge(const std::string& bytes);

/// The bytes of the whole judge, compiled with warnings as errors.
std::string build_strict_judge(const JudgeRules& rules);

}  // namespace gradekit
