#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "harness/model/outcome.hpp"
#include "harness/model/variant.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// One compiler error in the student's own files.
struct Diagnostic {
  Location location;
  std::string message;
  std::string excerpt;  ///< The source line with a marker, and the compiler's notes
};

/// An error with every line that it, or the account of how it came about, points to.
struct TracedError {
  Diagnostic diagnostic;
  std::vector<Location> places;  ///< The error's own comes first
};

/// A built program, as the launcher needs to know it.
struct Executable {
  std::string path;
  bool has_main = false;
  bool checks_leaks = false;
  std::string name = "program";  ///< It is run as ./name
  std::string why_no_main;       ///< Such as the errors in the file that has it. May be empty
  bool is_c = false;             ///< The language that advice on its faults speaks of
  Variant variant;
  bool must_release_all = false;  ///< See LeakRule::all

  /// Where each run of a build for coverage adds what it reached.
  std::string coverage_log() const { return path + ".coverage"; }
};

/// A line that uses something forbidden.
struct ForbiddenUse {
  std::string rule;  ///< "<algorithm>" or "std::sort"
  LineNote note;
};

/// Why a submission does not build, or builds only in part.
enum class BuildFault {
  none,
  sources,  ///< One of the student's own files does not compile, or is missing
  checks,   ///< The tests or the calls do not compile with the student's headers
  link,
  rules,  ///< It does what the assignment or gradekit forbids
};

/// A submission's build. Failing is a result, not an error.
struct Build {
  std::string failure;  ///< One sentence, or empty if it built
  std::vector<Diagnostic> diagnostics;
  /// Without a `failure`, the program was made without a file that it should have had.
  BuildFault fault = BuildFault::none;
  std::vector<TracedError> test_errors;  ///< All of them, if only a TestSuite did not compile
  std::vector<std::string> notes;        ///< Such as a call that will be refused
  std::map<std::string, std::string> left_out;  ///< Why, for each file whose author may wonder
  Executable executable;
  std::vector<std::string> student_files;
  std::shared_ptr<TempFolder> folder;  ///< Holds the executable
  std::vector<LineNote> warnings;      ///< The compiler's few that matter, in the student's files
  /// Variables that the compiler thinks may be read unset: where each is declared, and its name.
  /// For a C function that may give no result, the name is empty, or "main" for a void main.
  std::vector<LineNote> maybe_unset;
  std::vector<std::string> linked_sources;  ///< The student's and the course's, in order
  std::set<std::string> strays;   ///< Scratch files, which nobody asked for and it does not need
  std::set<std::string> imports;  ///< The symbols that those and any tests use and do not define
  std::vector<ForbiddenUse> watched_uses;
  bool has_own_allocator = false;          ///< Then no sanitizer can run it
  std::string needs_person;                ///< For each Outcome of this build
  std::shared_ptr<const FileSet> sources;  ///< What it was built from, for quoting a line
};

/// A method of the interface file, from which a stand-in definition can be written.
struct DeclaredMethod {
  std::string owner;
  std::string name;
  std::string signature;
};

/// Where the instructor's own test files lie among a TestSuite's, so that errors can show them.
inline constexpr std::string_view test_folder = "gradekit-tests/";

/// The instructor's code that is linked with a submission in place of the adapter.
struct TestSuite {
  FileSet files;                       ///< Laid over the submission, by path
  std::vector<std::string> sources;    ///< Which of them to compile against the student's headers
  std::vector<std::string> libraries;  ///< Linker arguments
  /// The same for every student, so compiled once and without sanitizers. One of these must define
  /// `extern "C" int __wrap_main(int, char**)`, which runs in place of any main.
  std::vector<std::string> shared_sources;
  std::vector<std::string> archives;  ///< The contents of static libraries
  /// More flags, which come last and so win: for `sources`, and for `shared_sources`.
  std::vector<std::string> test_flags;
  std::vector<std::string> shared_flags;
};

}  // namespace gradekit
