#pragma once

#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// The assignment as a handout carries it, with nothing of the reference's text.
PublicPart public_part(const Pipeline& pipeline, HiddenChecks hidden, ReferenceProgram reference);

}  // namespace gradekit
