#pragma once

// Makes a student one person all term. Everyone who is or was on the course's roster is a row of
// each assignment's roster, with every id that is known of them, so that a download or a policy may
// call them by any.

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "grading/course/roster/roster.hpp"
#include "grading/course/term/term_record.hpp"

namespace gradekit {

struct AssignmentRoster {
  Roster roster;
  std::vector<std::optional<std::size_t>> places;  ///< Of each row's student in the term
  std::vector<std::string> moved;  ///< The ids of those whom today's roster would place otherwise
};

/// The cells that those who dropped out had in one assignment, by their places now. Whoever's work
/// was kept stays among them, even if they are back.
using Leavers = std::map<std::size_t, const TermCell*>;

/// One for each row.
std::vector<Placement> placements_in(const Roster& roster);

class TermRoll {
public:
  /// Those of `former` who were enrolled and are not in `roster` have dropped out.
  TermRoll(Roster roster, const std::vector<TermStudent>& former);

  const std::vector<TermStudent>& students() const { return m_students; }

  /// Whether they are on the roster, and not as staff.
  bool owes_work(std::size_t place) const;

  /// Throws an Error, with the line, unless it fits one student.
  std::size_t require(const Mention& student) const;

  /// It points into `former`, which may be null.
  Leavers leavers_in(const TermAssignment* former) const;

  /// The course's roster, or else the assignment's own sheet with what only that roster knows. One
  /// who dropped out is placed as they were in this assignment, and so is everyone once it is
  /// closed. Those who had no part in it then have their section and no partner.
  AssignmentRoster roster_for(const std::optional<Roster>& sheet,
                              const TermAssignment* former) const;
  /// The cells of `former`, by their students' places now.
  std::map<std::size_t, TermCell> cells_of(const TermAssignment& former) const;

  /// The places of one assignment's students who are not on the course's roster. They are added,
  /// unless an earlier assignment had them too.
  std::vector<std::size_t> place_strangers(const std::vector<TermStudent>& strangers);

private:
  std::size_t add(TermStudent student);
  std::vector<std::optional<std::size_t>> places_in(const Roster& sheet) const;
  Placement placement_of(std::size_t place, const Leavers& leavers) const;
  void add_sections_and_teams(AssignmentRoster& result, const Leavers& leavers) const;
  void keep_placements(AssignmentRoster& result, const std::optional<Roster>& sheet,
                       const TermAssignment& former) const;

  Roster m_roster;
  std::vector<std::size_t> m_row_places;
  std::vector<TermStudent> m_students;
  std::size_t m_listed = 0;  ///< The first so many are no strangers
  std::set<std::size_t> m_staff;
  std::set<std::string> m_ids;
  std::map<std::size_t, std::size_t> m_moves;  ///< Where each of `former` is now
  Directory m_directory{{}};
};

}  // namespace gradekit
