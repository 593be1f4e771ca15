#pragma once

// Runs a student's tests against correct and buggy solutions. What those runs print, and what the
// compiler says of those builds, may quote the solutions, so none of it is kept.

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "harness/checks/unit/test_program.hpp"

namespace gradekit {

/// Any further tests of a file are not run.
constexpr std::size_t most_student_tests = 300;

struct Bug {
  std::string id;
  FileSet files;
};

struct Solutions {
  FileSet reference;
  std::vector<FileSet> variants;
  std::vector<Bug> bugs;
};

struct SetAside {
  std::string test;
  std::string why;  ///< "fails with a correct solution"
};

/// What it is given must outlive it.
class BugHunt {
public:
  /// Builds the tests with the reference.
  BugHunt(const BuildEnvironment& environment, const TestFile& file, const Solutions& solutions,
          std::uint64_t seed);

  const TestProgram& with_reference() const { return m_reference; }

  /// Sets aside each test that some correct solution does not pass. False if the program does not
  /// even list its tests.
  bool vet();
  /// How the first test that exposes this solution goes wrong with it, or `passed` if none does.
  CheckStatus expose(const FileSet& bug);

  std::size_t listed() const { return m_listed; }
  const std::vector<SetAside>& set_aside() const { return m_set_aside; }

private:
  Outcome run(const TestProgram& program, const std::string& test, TimeoutBudget& timeouts) const;
  /// Returns whether it set any aside. If `why` is empty, it says how the test ended.
  bool require_to_pass(const TestProgram& program, const std::string& why);
  bool is_repeatable(const std::string& test, const TestProgram& bug, TimeoutBudget& timeouts);

  const BuildEnvironment& m_environment;
  const TestFile& m_file;
  const Solutions& m_solutions;
  std::uint64_t m_seed;
  TestProgram m_reference;
  TimeoutBudget m_timeouts;
  std::size_t m_listed = 0;
  std::vector<std::string> m_valid;
  std::set<std::string> m_leaky;  ///< They leak with a correct solution too, so a leak shows no bug
  std::vector<SetAside> m_set_aside;
};

}  // namespace gradekit
