#pragma once

// Which of several partners' submissions counts for them all.

#include <optional>
#include <vector>

#include "grading/course/classroom/enrolment.hpp"

namespace gradekit {

struct TeamUpload {
  const Member* sender = nullptr;
  std::optional<Instant> time;
  int days_late = 0;
};

/// The sender of the last that holds code. Null if there is none, or their order is not known. What
/// a person should know of the choice is added to `attention`.
const Member* choose_upload(std::vector<TeamUpload> uploads, std::vector<Attention>& attention);

}  // namespace gradekit
