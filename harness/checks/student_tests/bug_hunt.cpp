#include "harness/checks/student_tests/bug_hunt.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/source/file_kinds.hpp"

namespace gradekit {
namespace {

constexpr const char* not_repeatable = "passes on one run and fails on another";

// The reference with other bytes, sizes, addresses and line numbers wherever a bug changes it.
FileSet decoy(const Solutions& solutions, int number) {
  std::string statements;
  for (int i = 0; i < 7 * number; ++i) {
    statements += fmt::format("  value = {};\n", i + number);
  }
  const std::string padding = fmt::format(
      "#ifndef GRADEKIT_PADDING\n#define GRADEKIT_PADDING\n"
      "__attribute__((used)) static void gradekit_padding(void) {{\n"
      "  volatile int value;\n{}  (void)value;\n}}\n#endif\n",
      statements);
  FileSet files = solutions.reference;
  for (auto& file : files) {
    const auto changes_it = [&](const Bug& bug) {
      const auto found = bug.files.find(file.first);
      return found != bug.files.end() && found->second != file.second;
    };
    if (is_code_name(file.first) && std::ranges::any_of(solutions.bugs, changes_it)) {
      file.second.insert(0, padding);
    }
  }
  return files;
}

std::string ending_of(const Outcome& outcome) {
  if (outcome.missing) {
    return "does not build or does not run with the course's solution";
  }
  if (outcome.status == CheckStatus::timed_out) {
    return "takes too long with a correct solution";
  }
  return outcome.status == CheckStatus::crashed ? "crashes with a correct solution"
                                                : "fails with a correct solution";
}

// A test that cannot even be run with a solution has learnt nothing of its behaviour.
bool exposes(const Outcome& outcome) {
  return went_wrong(outcome.status) && !outcome.missing;
}

}  // namespace

BugHunt::BugHunt(const BuildEnvironment& environment, const TestFile& file,
                 const Solutions& solutions, std::uint64_t seed)
    : m_environment(environment),
      m_file(file),
      m_solutions(solutions),
      m_seed(seed),
      m_reference(environment, file, solutions.reference) {}

Outcome BugHunt::run(const TestProgram& program, const std::string& test,
                     TimeoutBudget& timeouts) const {
  return m_leaky.contains(test) ? program.without_leak_check().run(test, m_seed, timeouts)
                                : program.run(test, m_seed, timeouts);
}

bool BugHunt::require_to_pass(const TestProgram& program, const std::string& why) {
  const std::size_t before = m_set_aside.size();
  std::erase_if(m_valid, [&](const std::string& test) {
    Outcome outcome = run(program, test, m_timeouts);
    if (is_leak(outcome.cause) && m_leaky.insert(test).second) {
      outcome = run(program, test, m_timeouts);
    }
    if (outcome.status != CheckStatus::passed) {
      m_set_aside.push_back({test, why.empty() ? ending_of(outcome) : why});
    }
    return outcome.status != CheckStatus::passed;
  });
  return m_set_aside.size() > before;
}

bool BugHunt::vet() {
  const Listing listing = m_reference.list_tests();
  m_listed = listing.tests.size();
  for (std::size_t i = 0; i < std::min(m_listed, most_student_tests); ++i) {
    m_valid.push_back(listing.tests[i].name);
  }
  require_to_pass(m_reference, "");
  for (const FileSet& variant : m_solutions.variants) {
    if (!m_valid.empty()) {
      require_to_pass(TestProgram(m_environment, m_file, variant),
                      "passes with one correct solution and not with another, so it expects "
                      "more than the assignment promises");
    }
  }
  // Tests that go by a program's bytes can pass one decoy by luck. They have to guess those bytes,
  // so once any test has been set aside, there are more decoys.
  constexpr int most_decoys = 10;
  for (int number = 1; !m_valid.empty() && number <= (m_set_aside.empty() ? 1 : most_decoys);
       ++number) {
    require_to_pass(TestProgram(m_environment, m_file, decoy(m_solutions, number)),
                    "does not give the same verdict with two builds that behave alike");
  }
  return listing.failure.empty();
}

// A test that goes by chance or by the clock would otherwise expose every bug sooner or later.
bool BugHunt::is_repeatable(const std::string& test, const TestProgram& bug,
                            TimeoutBudget& timeouts) {
  constexpr int rounds = 5;
  for (int round = 0; round < rounds; ++round) {
    if (run(m_reference, test, m_timeouts).status != CheckStatus::passed) {
      return false;
    }
    const Outcome outcome = run(bug, test, timeouts);
    if (!exposes(outcome) || outcome.status == CheckStatus::timed_out) {
      return exposes(outcome);
    }
  }
  return true;
}

CheckStatus BugHunt::expose(const FileSet& bug) {
  if (m_valid.empty()) {
    return CheckStatus::passed;
  }
  const TestProgram program(m_environment, m_file, bug);
  TimeoutBudget timeouts;
  for (const std::string& test : std::vector(m_valid)) {
    const Outcome outcome = run(program, test, timeouts);
    if (!exposes(outcome)) {
      continue;
    }
    if (is_repeatable(test, program, timeouts)) {
      return outcome.status;
    }
    m_set_aside.push_back({test, not_repeatable});
    std::erase(m_valid, test);
  }
  return CheckStatus::passed;
}

}  // namespace gradekit
