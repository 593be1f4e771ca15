#pragma once

#include "grading/result/result.hpp"

namespace gradekit {

/// The copy that `audience` may see, from which every report is made. For a student, a hidden check
/// keeps its name and score and nothing else: its status says only what the score does, `passed` or
/// `failed`, or that it has none yet. A public check says what it would without the hidden ones.
/// Of a grader's error there is only the `public_message`, and nothing is left that is for staff.
Result for_audience(Result result, Audience audience);

/// As if the hidden checks had cost the public ones nothing, for a platform that shows their points
/// later. The totals stay.
Result before_hidden_points(Result result);

/// For a student who reads it away from where it was graded: each replay is the handout's command.
/// `for_audience` does this to a result that has a sender.
Result with_handout_replays(Result result);

}  // namespace gradekit
