#pragma once

#include "grading/result/result.hpp"

namespace gradekit {

/// The copy that `audience` may see. For a student, a hidden check keeps its name and score and
/// nothing else: its status says only what the score does, `passed` or `failed`.
Result for_audience(Result result, Audience audience);

}  // namespace gradekit
