#pragma once

#include "gradekit/picture.hpp"
#include "grading/report/html.hpp"

namespace gradekit {

/// A captioned figure for a page_frame. A shape that lacks the points of its kind is left out.
Html figure_of(const Picture& picture);

}  // namespace gradekit
