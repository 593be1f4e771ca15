#pragma once

#include "harness/sdk/judge/job.hpp"

namespace gradekit {

/// Has the judge do one job. Throws an Error if it reports one or fails, naming the check that it
/// was running and where that is, among the `defined`, whose files lie in `folder`.
JudgeAnswer ask_judge(const fs::path& judge, const Job& job,
                      const std::vector<DefinedCheck>& defined = {}, const fs::path& folder = {});

}  // namespace gradekit
