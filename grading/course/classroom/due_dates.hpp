#pragma once

// Each student's own deadline: their section's, then any extension, then any accommodation.

#include <map>
#include <optional>
#include <vector>

#include "grading/course/classroom/enrolment.hpp"

namespace gradekit {

struct DueDate {
  Instant usual;  ///< Their section's, or else the class's
  Instant own;
};

class DueDates {
public:
  /// It points to both. A section that nobody is in is an Error, with the policy's line.
  DueDates(const std::optional<Roster>& roster, const Policy& policy);

  void extend(const Member& member, const Extension& extension);
  /// The policy must have a deadline.
  DueDate of(const Member& member, int extra_days) const;

private:
  const Policy& m_policy;
  /// By who they are, since someone in two sections may have two rows.
  std::map<std::pair<std::string, std::vector<Key>>, Instant> m_by_section;
  std::multimap<const Member*, const Extension*> m_extensions;
};

}  // namespace gradekit
