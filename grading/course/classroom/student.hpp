#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/course/policy/grade_adjustments.hpp"
#include "grading/course/roster/identity.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

struct Grade {
  std::string status;           ///< A result's, "missing" or "excused"
  std::optional<double> score;  ///< Nothing is no grade, which is not a zero
  double extra_credit = 0;
  std::string notes;  ///< The adjustments and any refusal, in words
};

/// Of a result that has been through apply_adjustments.
Grade grade_of(const Result& result);

/// One row of the class's grades: someone on the roster, a sender who is not, or a partner.
struct Student {
  Sender sender;  ///< Its id is unique and safe as a file name
  Identity identity;
  std::string submission;  ///< The id of the one that counts for them. Empty if there is none
  std::string submission_digest;
  Grade grade;
  GradeAdjustments adjustments;    ///< Applied again whenever marks by hand change
  std::string return_name;         ///< See DownloadEntry
  std::string sources_digest;      ///< Of the files that are kept
  std::string attachments_digest;  ///< Of the write-ups that are kept. Empty if there is none

  /// For the sender of their result: those of `sender`, then the ledger's statement.
  std::vector<std::string> notes() const;
};

}  // namespace gradekit
