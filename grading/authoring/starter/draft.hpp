#pragma once

// An assignment while `new --from` makes it, and its text.

#include <map>
#include <string>
#include <vector>

#include "grading/authoring/starter/course_folder.hpp"
#include "harness/model/outcome.hpp"
#include "harness/results/result_format.hpp"

namespace gradekit {

/// The course's tests keep their paths below this, so that they find each other and their data.
inline const std::string suite_folder = "suite/";

/// How a check stands to the course's own commands. Of two commands' answers, the later here holds.
enum class Standing {
  unseen,   ///< None was seen to run it
  differs,  ///< One runs it, but may judge it otherwise
  same,
};

struct DraftCheck {
  std::string id;
  std::string subject;  ///< As the course knows it: a file, or a command
  double points = 1;
  std::string keys;  ///< The rest of its table

  std::string suite;  ///< For a file of tests, the keys of its [[suite]] that others may share
  std::vector<std::string> ungraded;
  std::string run;  ///< For one run, the path of its files less their extensions

  std::string failure;       ///< Why the solution does not pass it
  double emptied_share = 0;  ///< Of its points, that an emptied solution earns
  std::string missed;        ///< A wrong solution that earns them all, if another does

  /// What a command that reports many tests does after one fails, if that was seen.
  enum class AfterFailure { goes_on, stops, unknown };
  AfterFailure after_failure = AfterFailure::goes_on;
  ResultFormat results;  ///< How it reports them
  std::string score;     ///< Or the pattern of their total
  bool is_command = false;
  Standing standing = Standing::unseen;

  bool works() const { return failure.empty(); }
  bool tests_nothing() const { return works() && (emptied_share >= 1 || !missed.empty()); }
  std::string wrong_solution() const { return missed.empty() ? "An emptied solution" : missed; }
};

using DraftChecks = std::vector<DraftCheck>;

/// The folder that is being written, and an account of what went into it.
struct DraftFolder {
  const CourseFolder& course;
  fs::path path;
  std::map<std::string, std::string> places;  ///< Where each of the course's files went
  std::vector<std::string> notes;

  void copy(const std::string& file, const std::string& to);
  /// Removes the runs, and the files for them, that `toml` does not use.
  void remove_unused(const std::string& toml);
  /// Copies what has no place to unused/, and writes NOTES.txt.
  void account_for_files();
};

/// The tables of `checks`, or a sample. Those that fail are commented out, unless all do.
std::string tables_of(const DraftChecks& checks);

std::string in_quotes(const std::string& text);
/// Nothing for an empty list.
std::string list_line(const std::string& key, std::vector<std::string> values,
                      const std::string& prefix = "");
std::string as_comment(const std::string& text);
/// "group.stem" for a path, or a longer form if one of `checks` has that.
std::string new_check_id(const std::string& group, const std::string& path,
                         const DraftChecks& checks);
/// With '_' for whatever an id cannot hold.
std::string as_id(std::string name);

/// The key that keeps a check from students, if the path of its tests calls for it.
std::string hidden_key(const std::string& path);

/// Why a check or a test failed, in a few lines.
std::string reason_of(const Outcome& outcome);

}  // namespace gradekit
