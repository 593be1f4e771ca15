#pragma once

#include "grading/result/result.hpp"

namespace gradekit {

/// The copy that `audience` may see. For a student, a hidden check keeps its name and score and
/// nothing else: its status says only what the score does, `passed` or `failed`, or that it has
/// none yet.
Result for_audience(Result result, Audience audience);

/// For a student who reads it away from where it was graded: each replay is the handout's command.
/// `for_audience` does this to a result that has a sender.
Result with_handout_replays(Result result);

}  // namespace gradekit
