#pragma once

// What markers do, as it is stored: one file for each action, which is never changed again. So
// writers need no lock, and two copies of a class are merged by taking the files of both.
// history.hpp says what a set of actions amounts to.

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/course/roster/identity.hpp"
#include "grading/result/json_text.hpp"
#include "harness/model/outcome.hpp"

namespace gradekit {

/// Whose work a mark is on, as they were known when it was made.
struct MarkOwner {
  std::string submission;
  std::string student;
  std::vector<Key> keys;
};

struct Mark {
  enum class Kind {
    note,     ///< A comment or a deduction
    verdict,  ///< Says that a check is marked
  };

  Kind kind = Kind::note;
  MarkOwner owner;
  std::string digest;  ///< Of the work as the marker saw it
  std::string check;   ///< Empty for a comment that is not on a part of the rubric
  Location location;
  std::string quote;  ///< The line's text, by which it is found in a resubmission
  std::string deduction;
  /// What a note with no named deduction takes, or the score that a verdict sets outright.
  std::optional<double> points;
  std::string text;
  std::string replaces;  ///< The id of the note of which it is an edit
  std::string stamp;     ///< The `seen` cell of its row, if it is from a sheet

  // From its action.
  std::string id;
  std::string by;

  bool is_verdict() const { return kind == Kind::verdict; }
  bool takes_points() const {
    return !is_verdict() && (!deduction.empty() || points.value_or(0) > 0);
  }
};

/// Says where the marks of a check or a submission that is gone belong now.
struct MarkMove {
  enum class Kind { check, student };

  Kind kind = Kind::check;
  std::string from;
  std::string to;
};

struct Action {
  std::string id;  ///< Ids sort by time, as far as clocks agree
  std::string assignment;
  std::string by;
  std::string at;     ///< ISO 8601, in UTC
  std::string sheet;  ///< The path of the spreadsheet that it was read from, if any
  std::vector<Mark> adds;
  std::vector<std::string> removes;  ///< The ids of marks
  std::string undoes;                ///< The id of an action, which then counts for nothing
  std::vector<MarkMove> moves;
  /// The latest actions that its author had in view. It has also seen all that they had.
  std::set<std::string> saw;
  std::set<std::string> missed;  ///< The actions whose files its author knew to be missing
  /// Format 1 kept only the marks that were in view, and so not which removals were.
  bool saw_only_marks = false;
};

using Marks = std::vector<const Mark*>;

/// The id of the action that added a mark. An action's own id stays as it is.
std::string action_of(const std::string& mark_id);
std::string new_action_id();
/// The part of a text that has the form of new_action_id(), or an empty string.
std::string action_id_in(std::string_view text);
/// Gives its marks their ids and their author.
void number_marks(Action& action);

/// Absent fields stay empty. It throws a std::exception for one of the wrong type or range.
Mark read_mark(const Json& json);

std::string action_to_json(const Action& action);
/// `id` serves for format 1, which holds none. Throws an Error that starts with `name`.
Action action_from_json(std::string_view json, const std::string& id, const std::string& name);

/// The login of whoever runs gradekit.
std::string own_user_name();

}  // namespace gradekit
