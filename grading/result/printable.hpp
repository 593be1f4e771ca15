#pragma once

#include "grading/result/result.hpp"

namespace gradekit {

/// Makes all that may hold a student's bytes valid UTF-8, free of terminal escapes, and short.
void make_printable(Result& result);

}  // namespace gradekit
