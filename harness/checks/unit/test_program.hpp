#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/checks/unit/test_file.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/workbench/workshop.hpp"

namespace gradekit {

/// One test file, built with one solution. What it is given must outlive it.
class TestProgram {
public:
  TestProgram(const Workshop& workshop, const FileSet& framework, const TestFile& file,
              const FileSet& solution);

  /// Whether it did, if need be without the functions that do not compile.
  bool has_built() const { return m_build.failure.empty(); }
  /// Of the file as it stands, with paths as the instructor writes them.
  const Build& first_build() const { return m_first_build; }

  /// Its tests, less the disabled ones and those defined in `other_files`. For the reference only,
  /// so any failure is an Error.
  std::vector<std::string> list_tests(const std::vector<std::string>& other_files) const;

  /// Runs one test in a process of its own.
  Outcome run(const std::string& test, std::uint64_t seed, TimeoutBudget& timeouts) const;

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

  Report ask(const std::string& test, std::uint64_t seed, TimeoutBudget& timeouts) const;
  Outcome explain_failures(const std::string& test, const Report& report) const;
  std::string source_of(const Location& test, const Location& failure) const;

  const Workshop& m_workshop;
  const TestFile& m_file;
  Build m_build;
  Build m_first_build;
  std::vector<Diagnostic> m_not_built;  ///< Why each function was set aside
};

}  // namespace gradekit
