#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/assignment/tournament_settings.hpp"
#include "harness/checks/io/io_check.hpp"
#include "harness/checks/unit/test_file.hpp"
#include "harness/model/specification.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// A file that holds what a run must produce, and that `record` can write.
struct ExpectedFile {
  enum class Part { output, errors, written };

  fs::path path;
  Part part = Part::output;
  std::string name;     ///< Of the file that the program writes
  std::string where;    ///< "file:line", for errors
  std::size_t run = 0;  ///< Which of the check's runs
};

/// One `[[check]]` of the rubric.
struct Check {
  enum class Kind { calls, input_output, googletest };

  std::string id;
  std::string title;
  std::string hint;
  double points = 0;
  bool hidden = false;
  bool extra_credit = false;
  std::vector<std::string> depends_on;
  Kind kind = Kind::calls;
  std::string where;  ///< "file:line", for errors

  bool partial = false;  ///< Whether some runs or tests earn their share, or all must pass
  std::vector<IoRun> runs;
  std::vector<ExpectedFile> expected_files;
  std::vector<std::string> tests;  ///< Patterns
};

struct Assignment {
  std::string name;
  std::string title;
  std::string argument;              ///< How the user named it, for commands that a report suggests
  fs::path file;                     ///< assignment.toml
  fs::path reference;                ///< Empty in a handout
  fs::path stub;                     ///< May be empty
  fs::path mistakes;                 ///< The file of known mistakes and variants. May be empty
  bool reference_must_pass = false;  ///< Before anyone loses points in a check
  std::uint64_t seed = 1;
  Specification specification;
  std::vector<std::string> required_files;  ///< Without one of these, a submission is refused
  std::vector<Check> checks;
  std::optional<TournamentSettings> tournament;
  GoogleTestRules googletest;

  bool is_handout = false;
  double withheld_points = 0;  ///< Of the hidden checks that a handout lacks, extra credit aside

  /// Of all that can change an outcome, so not of points, titles or hints.
  std::string digest;
};

enum class ExpectedFiles { must_exist, may_be_missing };

/// `argument` is a bundled name, a folder, or a path to an assignment.toml. A mistake in the file
/// is thrown as an Error with file, line and cause. It compiles nothing: Grader does that.
Assignment load_assignment(const std::string& argument,
                           ExpectedFiles expected = ExpectedFiles::must_exist);

/// The names that stand for an assignment in any folder.
std::vector<std::string> bundled_assignments();

/// Where `validate` keeps what identifies the known mistakes. It need not exist.
fs::path signatures_file(const Assignment& assignment);

/// One of the assignment's files, as messages should name it.
std::string shown_path(const Assignment& assignment, const fs::path& path);

/// The words for an id that is not in the rubric, with the one that was likely meant.
std::string no_such_check(const std::vector<Check>& checks, const std::string& id);

/// The student's own files of the reference or the stub: no course file, no README.
FileSet solution_files(const Assignment& assignment, const fs::path& folder);

}  // namespace gradekit
