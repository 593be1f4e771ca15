#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/course/roster/roster.hpp"

namespace gradekit {

/// What a roster can tell of the name on a submission.
class RosterIndex {
public:
  explicit RosterIndex(const Roster& roster);

  /// The rows of the group or team of this name. None if that is the name of a student outside it,
  /// or could be that of two groups.
  std::vector<const RosterRow*> members_of(std::string_view name) const;

  /// A sender as they may be looked for among the students. A group's number in Moodle is no
  /// participant's, and under blind marking everyone's name is the word "Participant".
  Identity as_student(Identity sender) const;

  /// Whether the roster is of a service that names each repository after a GitHub account.
  bool is_of_github() const { return m_is_of_github; }

private:
  std::map<std::string, std::vector<const RosterRow*>> m_groups;
  std::map<std::string, std::set<std::string>> m_spellings;  ///< From folded forms to those names
  std::string m_participant;
  bool m_is_blind = false;
  bool m_is_of_github;
};

}  // namespace gradekit
