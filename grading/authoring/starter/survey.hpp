#pragma once

// What an existing course's folder holds. Where its own build does not say, it is guessed from
// names and text.

#include <set>
#include <string>
#include <vector>

#include "grading/authoring/starter/draft.hpp"
#include "grading/authoring/starter/own_build.hpp"

namespace gradekit {

/// One file of tests.
struct FoundTests {
  std::string framework;
  std::string list_argument;  ///< Of a home-made framework that can list its tests
  std::string file;
  std::vector<std::string> support;
};

struct Survey {
  std::string standard;  ///< Empty if nothing says
  std::vector<std::string> flags;
  std::vector<std::string> warnings;  ///< The flags that decide which the solution gets
  FileSet solution;
  std::vector<std::string> mains;  ///< Among the solution's sources
  std::vector<FoundTests> tests;
  FileSet test_code;  ///< With the helpers and the framework
  FileSet test_data;
  std::set<std::string> test_include_folders;
  std::string run_in;         ///< The folder from which the tests name their data
  bool has_variants = false;  ///< The course builds one file of tests in several ways
  bool replaces_malloc = false;
  bool starts_processes = false;
};

Survey survey_course(const FileSet& files, const OwnBuild& build);

/// Of the solution's program that has this main.
std::vector<std::string> sources_of(const std::string& main, const Survey& survey,
                                    const OwnBuild& build);

/// The solution, less any library that came with it and any main that no check runs.
std::vector<std::string> files_to_ask_for(const Survey& survey,
                                          const std::set<std::string>& mains_in_use);

/// Whether it is for people to read, going by its name.
bool is_document(const std::string& path);

/// One run of a program. Any part but `output` may be empty.
struct FoundRun {
  // The names of its files.
  std::string input;
  std::string output;
  std::string errors;
  std::string code;
  std::string written;                    ///< What a file that it writes must hold
  std::vector<std::string> described_by;  ///< Those that the rest was read from

  std::string program;    ///< As the course calls it
  std::string arguments;  ///< As on a command line
  std::string line;       ///< All of it, for a shell
  std::string setup;      ///< Likewise
  bool is_plain = true;   ///< `line` is no more than the program, its arguments and its input

  // From the course's own command.
  Standing standing = Standing::unseen;
  std::string leniency;    ///< Those of diff's options i, b, w and B that it compares with
  std::string written_as;  ///< The name under which the program writes `written`
  bool merges_errors = false;
  bool ignores_exit_code = false;

  bool needs_checker() const { return !leniency.empty() && leniency != "i"; }
  bool needs_shell() const { return !line.empty() && (!is_plain || !setup.empty()); }
};

/// Sets such as 1.in, 1.out and 1.err or input/a.txt and expected/a.txt, and those of a Makefile's
/// lines, or of `recipes`, that send a program's output to a file.
std::vector<FoundRun> find_runs(const FileSet& files, std::vector<std::string> recipes);

/// Whether a name is that of an expected output.
bool is_answer_name(const std::string& path);
/// Whether it is that of a run's command line, set-up, exit code or description.
bool describes_run(const std::string& path);

}  // namespace gradekit
