#pragma once

// A result's failures, sorted into causes and put in the order in which to mend them.

#include <string>
#include <vector>

#include "grading/result/result.hpp"

namespace gradekit {

/// Checks that fail for one cause. A report tells of the first in full, and lists the others.
struct Problem {
  const CheckResult* first = nullptr;
  std::vector<const CheckResult*> others;
  std::vector<const CheckResult*> followers;  ///< They use the same code, so may only suffer
  std::vector<LineNote> warnings;             ///< The compiler's, where they may explain it
};

struct Problems {
  /// A rubric runs from the parts to the whole, so its order is kept, except that a named mistake
  /// or a known line comes first, and what is not started, extra credit and marks by hand come
  /// last.
  std::vector<Problem> explained;
  std::vector<const CheckResult*> skipped;      ///< Such as for a prerequisite that failed
  std::vector<const CheckResult*> unexplained;  ///< Hidden checks, in a student's copy
  std::vector<LineNote> other_warnings;
};

/// Points into `result`, which is the audience's copy.
Problems problems_of(const Result& result);
/// "2 more checks fail in the same way:"
std::string others_text(const Problem& problem);
/// "2 more checks may fail only because of this, so mend it first:"
std::string followers_text(const Problem& problem);

}  // namespace gradekit
