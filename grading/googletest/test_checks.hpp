#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"
#include "harness/checks/unit/test_program.hpp"

namespace gradekit {

/// Whether a check's pattern selects a test. It may be the full name, the name without what a
/// typed or parameterised test adds to it, or the name of the test's file.
bool selects(const std::string& pattern, const std::string& test, const std::string& file);

/// Which tests of the assignment's GoogleTest files each check stands for. They are listed from the
/// reference's build, so no submission can add one or take one away.
class TestPlan {
public:
  struct Test {
    std::size_t file = 0;
    std::string name;
  };

  /// Throws an Error for a pattern that selects nothing, and for a test that no check selects.
  TestPlan(const Assignment& assignment, const Harness& harness, int jobs);

  /// The assignment's, with their `tests` filled in.
  const std::vector<TestFile>& files() const { return m_files; }
  const std::vector<Test>& tests_of(const Check& check) const { return m_tests.at(check.id); }

private:
  void assign(const std::vector<Check>& checks);

  std::vector<TestFile> m_files;
  std::map<std::string, std::vector<Test>> m_tests;
};

/// One submission, built with the test files that the given checks need.
class TestChecks {
public:
  TestChecks(const Assignment& assignment, const Harness& harness, const TestPlan& plan,
             const FileSet& solution, const std::vector<const Check*>& checks, int jobs);

  /// The share is that of the check's tests that passed.
  Outcome run(const Check& check, std::uint64_t seed, TimeoutBudget& timeouts) const;

private:
  const TestPlan& m_plan;
  std::vector<std::unique_ptr<TestProgram>> m_programs;
};

}  // namespace gradekit
