#pragma once

// What the marking page is sent. assets/api.js has the same shapes as types.

#include "grading/course/marking/open_class.hpp"
#include "grading/course/marks/standing.hpp"

namespace gradekit {

/// The rubric, how far each submission is marked, the groups, and the comments made so far.
Json class_view(const OpenClass& open);

/// One submission's files and what the checks found in them, with its marks.
Json work_view(const OpenClass& open, const Work& work);

/// Its sources, and its write-ups beside them.
FileSet files_sent(const OpenClass& open, const Work& work, const Result& result);

/// Its marks alone, with their history.
Json marks_view(const OpenClass& open, const Work& work, const Result& result);

const char* state_name(MarkStanding::State state);

}  // namespace gradekit
