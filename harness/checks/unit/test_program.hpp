#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/checks/unit/suite_layout.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/workbench/build_environment.hpp"

namespace gradekit {

struct ListedTest {
  std::string name;
  std::string tags;
  Location location;  ///< Among the test file's own files. May be unknown
};

/// A program's tests, less the disabled ones.
struct Listing {
  std::vector<ListedTest> tests;
  std::string failure;  ///< Why there is no list: "exits with code 1"
  std::string details;
};

enum class TestBuild {
  /// The tests are not optimised, which takes a third of the time to compile. A test that is slow
  /// or runs out of stack that way is judged by a second, optimised build.
  quick,
  optimised,
};

/// One test file, built with one solution. What it is given must outlive it.
class TestProgram {
public:
  TestProgram(const BuildEnvironment& environment, const TestFile& file, const FileSet& solution,
              TestBuild way = TestBuild::quick);

  /// Whether it did, if need be without the functions that do not compile.
  bool has_built() const { return m_build.failure.empty(); }
  const Build& build() const { return m_build; }
  /// Of the file as it stands, with paths as the instructor writes them.
  const Build& first_build() const { return m_first_build; }

  /// The same program, whose runs are not searched for leaks.
  TestProgram without_leak_check() const;

  /// It must have built. Each name is unique: see unique_name in assets/gradekit-runner.hpp.
  Listing list_tests() const;

  /// Runs one test in a process of its own.
  Outcome run(const std::string& test, std::uint64_t seed, TimeoutBudget& timeouts) const;

  /// The same, for what it did and not for a verdict.
  RunResult run_unjudged(const std::string& test, std::uint64_t seed) const;

private:
  struct Event {
    std::string kind;
    std::string text;
    Location location;  ///< Among the test file's own files
  };
  struct Report {
    RunResult result;
    std::vector<Event> events;

    const Event* find(std::string_view kind) const;
  };

  static constexpr std::size_t longest_message = 1200;

  static std::string printed(const ProgramRun& run);
  void build_suite();
  /// For a program whose one run reports every test: see reported_tests.cpp.
  std::vector<ReportedTest> tests_reported_in(const Report& report) const;
  std::map<std::string, Outcome> judge_reported_tests(std::uint64_t seed) const;
  Report ask(const std::string& test, std::uint64_t seed, TimeoutBudget& timeouts) const;
  Outcome outcome_of_fault(const Fault& fault, const std::string& where) const;
  std::optional<Outcome> judge(const std::string& test, const Report& report) const;
  std::optional<Outcome> judge_ending(const std::string& test, const Report& report) const;
  Location start_of(const std::string& test, const Report& report) const;
  Outcome explain_failures(const std::string& test, const Report& report) const;
  std::string source_of(const Location& test, const Location& failure) const;

  const BuildEnvironment& m_environment;
  const TestFile& m_file;
  FileSet m_solution;
  TestBuild m_way;
  std::shared_ptr<Lazy<TestProgram>> m_optimised;
  std::shared_ptr<Lazy<std::map<std::string, Outcome>>> m_reported =
      std::make_shared<Lazy<std::map<std::string, Outcome>>>();
  Build m_build;
  Build m_first_build;
  std::vector<Diagnostic> m_not_built;  ///< Why each function was set aside
};

/// With the assignment's standard if it builds with `solution` that way, and otherwise with the
/// least that it does. GoogleTest needs C++14 from 1.13 on, and C++17 from 1.17 on.
TestFile with_least_standard(const BuildEnvironment& environment, TestFile file,
                             const FileSet& solution);

}  // namespace gradekit
