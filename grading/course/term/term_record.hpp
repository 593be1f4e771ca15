#pragma once

// term.json: who is in the term, and what each did. The ledger is worked out from this alone, so
// `export` can do so again after marking. It is also all that is left of a student who dropped out
// of the downloads, or of an assignment that is broken now.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/course/roster/identity.hpp"
#include "grading/course/term/late_days.hpp"

namespace gradekit {

/// What a roster says of a student beside who they are. It is kept, as their row may change or go.
struct Placement {
  std::string section;
  std::string team;
  std::vector<std::string> groups;
  std::string submitted;  ///< The time, as an assignment's own sheet writes it
};

struct TermStudent {
  enum class Standing { enrolled, dropped, stranger };

  std::string id;  ///< Unique in the term
  Identity identity;
  Standing standing = Standing::enrolled;
  int bank = 0;
  Placement placement;  ///< By the course's roster
};

struct TermCell {
  std::string student;  ///< Their id in the assignment's folder. Empty if they are no longer there
  TermWork work;        ///< Without what the assignment sets for everyone
  bool has_own_grade = false;  ///< Even with no retake
  std::optional<double> total;
  std::string doubts;    ///< In words
  Placement placement;   ///< By this assignment's roster
  bool is_kept = false;  ///< The download lacks their work, and the stored copy counts
};

struct TermAssignment {
  std::string name;
  std::string error;  ///< Why it is not up to date
  std::string plan_digest;
  /// The deadline, maximum, penalty and retake, as they are for someone who has no cell.
  TermWork usual;
  std::string column;
  std::optional<double> out_of;
  std::map<std::size_t, TermCell> cells;  ///< By place among the term's students
  std::string origin;  ///< A digest of its paths in course.toml, by which it is known if renamed
  /// It has been graded with no deadline ahead, so its students keep their placements.
  bool is_closed = false;
};

struct TermRecord {
  std::string title;
  int per_assignment = 0;
  std::string roster;  ///< Its name. The folder has a copy
  std::string encoding;
  std::vector<TermStudent> students;
  std::vector<TermAssignment> assignments;
  std::string time_zone;  ///< Empty if the course names none
  /// Those that course.toml no longer lists, for when it does again.
  std::vector<TermAssignment> unlisted;
};

std::string term_to_json(const TermRecord& term);
/// Throws an Error that starts with the file's name. No name in the result can act as a path.
TermRecord term_from_json(std::string_view text, const fs::path& file);

/// One for each student.
std::vector<Account> settle_term(const TermRecord& term);

}  // namespace gradekit
