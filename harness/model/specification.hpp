#pragma once

// How the submissions to an assignment are built and bounded, whatever kinds of check it has.

#include <set>
#include <string>
#include <vector>

#include "harness/model/limits.hpp"
#include "harness/model/variant.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// What counts as a leak, where AddressSanitizer runs.
enum class LeakRule {
  none,
  lost,  ///< Memory to which no pointer leads
  all,   ///< Also memory that a variable still holds at the end, and files left open
};

/// What a student's own files may not use.
struct Forbidden {
  std::vector<std::string> headers;  ///< "algorithm"
  std::vector<std::string> symbols;  ///< "std::sort"

  bool empty() const { return headers.empty() && symbols.empty(); }
};

/// One of an assignment's several programs.
struct ProgramRules {
  std::string name;
  std::vector<std::string> sources;  ///< The one with main comes first
  std::string command;               ///< Builds it, in place of `sources`
  std::optional<Sanitizers> sanitizers;
};

/// What tells a submission's tests from its solution.
struct TestSigns {
  FileSet files;  ///< The instructor's tests, of which a submission may hold copies
  /// The course's macros with which the reference starts a function. Any other starts a test.
  std::vector<std::string> solution_macros;
};

struct BuildRules {
  std::vector<std::string> files;  ///< What the student is asked to write
  /// Of those, the student's own tests, which no program may contain.
  std::vector<std::string> student_tests;
  std::string main_file;  ///< Whose main is the program, when several files have one
  std::string standard = "c++20";
  std::vector<std::string> flags;
  std::vector<ProgramRules> programs;  ///< If empty, all the sources make one program
  std::string encoding;  ///< Of sources that are not UTF-8. Empty if the assignment names none
  Forbidden forbidden;   ///< A submission that uses any of this does not build
  Forbidden watched;     ///< Uses of this are only listed in the Build, for checks to judge
  LeakRule leaks = LeakRule::none;
  Sanitizers sanitizers = Sanitizers::address;
  FileSet course;  ///< The instructor's files by their path in a submission: "course/x.hpp"
  TestSigns test_signs;

  std::vector<std::string> headers;  ///< The student's headers that the interface file needs
  std::string interface_name;        ///< For messages. Empty when no check makes calls
  std::string interface_text;

  bool is_c() const { return standard.find("++") == std::string::npos; }

  /// The files that are part of a solution, whatever they hold.
  std::vector<std::string> named_files() const {
    std::vector<std::string> names = files;
    names.insert(names.end(), headers.begin(), headers.end());
    return names;
  }
};

/// What the reference's headers offer to the tests and the course's code.
struct InterfaceNames {
  std::set<std::string> macros;
  std::set<std::string> declared;  ///< Every other word outside their functions' bodies
};

struct Specification {
  BuildRules build;
  Limits limits;
  InterfaceNames interface;
  /// Whether a command runs in a copy of the submission, which then keeps more than its code.
  bool runs_commands = false;
};

}  // namespace gradekit
