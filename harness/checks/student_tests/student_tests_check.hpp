#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "harness/checks/student_tests/bug_hunt.hpp"
#include "harness/model/rubric.hpp"

namespace gradekit {

struct StudentTestsCheck {
  RubricItem item;
  /// The name that is asked for, with the framework and what the instructor adds to any such file.
  TestFile pattern;
  Solutions solutions;      ///< Empty in a student's handout
  std::size_t mutants = 0;  ///< How many of them are to join the bugs
  bool names_bugs = false;  ///< Whether students learn which bugs they expose, or only how many
  bool coverage = true;

  bool is_withheld() const { return solutions.reference.empty(); }
};

/// The test file among `files`, with the headers of its own. Nothing if there is none.
std::optional<TestFile> find_test_file(const StudentTestsCheck& check, const FileSet& files,
                                       const BuildEnvironment& environment);

Outcome grade_tests(const StudentTestsCheck& check, const BuildEnvironment& environment,
                    const FileSet& files, std::uint64_t seed);

}  // namespace gradekit
