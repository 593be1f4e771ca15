#pragma once

// The three ways in which a course's tests become checks.

#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"
#include "grading/authoring/starter/draft.hpp"
#include "grading/authoring/starter/survey.hpp"
#include "harness/results/result_format.hpp"

namespace gradekit {

inline constexpr double longest_trial_seconds = 900;

/// [submission], which asks for those of `files` that the stub does not provide.
std::string submission_table(std::vector<std::string> files, const CourseFolder& course);
/// [build] and [limits], where they have a key.
std::string build_tables(const Survey& survey, bool spares_leaks);
/// Its table, for tests with these points, of which an emptied solution earns some.
std::string memory_check(double points, double emptied_points);

/// A check for each file of tests.
DraftChecks draft_suites(const Survey& survey, DraftFolder& folder);
/// Runs each test with the solution, and gives `checks` their points, `results` and failures.
/// `assignment` is what they load as.
void try_suites(const Assignment& assignment, DraftChecks& checks, DraftFolder& folder);
/// Gives `missed` to the checks of drivers that only print a failure.
void find_blind_drivers(const Survey& survey, DraftChecks& checks);

struct DraftRuns {
  DraftChecks checks;             ///< One for each run, so that each can be tried
  std::string programs;           ///< The [[program]] tables
  std::set<std::string> mains;    ///< Of the programs that are run
  bool left_answers_out = false;  ///< Some expected output is in no check
};

DraftRuns draft_runs(const std::vector<FoundRun>& runs, const Survey& survey, const OwnBuild& build,
                     DraftFolder& folder);
/// With one check for the runs of a program. Those that fail go to a folder and a check of their
/// own.
DraftChecks join_runs(const DraftChecks& checks, DraftFolder& folder);

/// A line that runs the course's tests in the course's way.
struct OwnCommand {
  std::string line;
  std::string junit_file;
  /// The build file at the top, if a tester in a folder of its own calls it: it is the student's.
  std::string students_makefile;
  bool has_guessed_build = false;  ///< The line starts with a compile that is not the course's
  std::set<std::string> withheld;  ///< The course's files that it was seen to do without
};

/// The likeliest first.
std::vector<OwnCommand> find_commands(const Survey& survey, const OwnBuild& build,
                                      const CourseFolder& course);
/// The course's files that are laid over a submission for it.
FileSet files_given_to(const OwnCommand& command, const Survey& survey, const CourseFolder& course);
/// Runs it with the solution, to see how it reports. The check expects those files in suite/.
DraftCheck draft_command(const OwnCommand& command, const Survey& survey,
                         const CourseFolder& course);
/// Whether a command that prints this, and exits with 0, would earn all of its check's points.
bool reads_as_full_marks(const DraftCheck& check, const std::string& printed);
/// Finds the files that nothing names, and withholds them if the command does the same without.
void withhold_unused_files(OwnCommand& command, const Survey& survey, const CourseFolder& course);
/// Why the solution does not compile with its warnings, if it does without them.
std::string fault_of_warnings(const Survey& survey, const CourseFolder& course);
/// A call of the compiler with the course's standard and flags.
std::string compiler_line(bool is_c, const Survey& survey, const std::vector<std::string>& more);
/// A line that builds the solution's program with this main, as `name`.
std::string build_line(const std::string& main, const std::string& name, const Survey& survey,
                       const OwnBuild& build);

/// A usual way to print how each test went.
struct ResultsGuess {
  std::string sign;  ///< A pattern of what the source of such tests holds
  ResultFormat format;

  std::string key() const;
};

/// How many tests one guess reads as passed and as failed in what the solution prints.
struct VerdictCount {
  std::ptrdiff_t passed = 0;
  std::ptrdiff_t failed = 0;

  /// "0 FAILED" in a summary is no test, but a failure among many passes is one.
  bool is_better_than(const VerdictCount& other) const {
    return passed > failed &&
           (other.passed == 0 ||
            (failed < other.failed && passed - failed >= other.passed - other.failed));
  }
};

/// The most telling first.
const std::vector<ResultsGuess>& usual_results();

}  // namespace gradekit
