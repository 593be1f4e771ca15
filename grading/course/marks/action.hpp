#pragma once

// What markers do, as it is stored: one file for each action, which is never changed again. So
// writers need no lock, and two copies of a class are merged by taking the files of both.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/result/json_text.hpp"
#include "harness/model/outcome.hpp"

namespace gradekit {

struct Mark {
  enum class Kind {
    note,     ///< A comment or a deduction
    verdict,  ///< Says that a check is marked
  };

  Kind kind = Kind::note;
  std::string submission;
  std::string student;  ///< Finds the mark's owner if the submission's id changes
  std::string digest;   ///< Of the submission as the marker saw it
  std::string check;    ///< Empty for a comment that is not on a part of the rubric
  Location location;
  std::string quote;  ///< The line's text, by which it is found in a resubmission
  std::string deduction;
  /// What a note with no named deduction takes, or the score that a verdict sets outright.
  std::optional<double> points;
  std::string text;
  std::vector<std::string> saw;  ///< The ids of the check's marks that the marker had in view

  // From its action.
  std::string id;
  std::string by;
  std::string at;
};

struct Action {
  std::string id;  ///< The name of its file. Ids sort by time
  std::string assignment;
  std::string by;
  std::string at;     ///< ISO 8601, in UTC
  std::string sheet;  ///< The name of the spreadsheet that it was read from, if any
  std::vector<Mark> adds;
  std::vector<std::string> removes;  ///< The ids of marks
  std::string undoes;                ///< The id of an action, which then counts for nothing
};

using Marks = std::vector<const Mark*>;

/// Absent fields stay empty. It throws a std::exception for one of the wrong type or range.
Mark read_mark(const Json& json);

std::string action_to_json(const Action& action);
/// Throws an Error that starts with `name`.
Action action_from_json(std::string_view json, const std::string& id, const std::string& name);

/// The login of whoever runs gradekit.
std::string own_user_name();

}  // namespace gradekit
