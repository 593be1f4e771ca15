#pragma once

#include "grading/authoring/validate/validation.hpp"
#include "grading/known_mistakes/signatures.hpp"

namespace gradekit {

/// The signatures of the mistakes that were caught, less any that would put the wrong words to
/// another sample. Sets each run's `why_unnamed`.
Signatures make_signatures(const Assignment& assignment, std::vector<SampleRun>& runs);

/// Whether `stored` can stay: it names the same mistakes in these runs as `fresh`, in the same
/// words.
bool still_hold(const Signatures& stored, const Signatures& fresh,
                const std::vector<SampleRun>& runs);

}  // namespace gradekit
