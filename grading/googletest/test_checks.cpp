#include "grading/googletest/test_checks.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t most = 10;
  const std::size_t count = names.size();
  names.resize(std::min(count, most));
  return join(names, ", ") + (count > most ? fmt::format(" and {} more", count - most) : "");
}

bool any_selects(const std::vector<std::string>& patterns, const std::string& test,
                 const TestFile& file) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return selects(pattern, test, file.name); });
}

// A support file may have tests too. They count with the first file that has it, a public one if
// any.
std::vector<std::string> counted_elsewhere(const std::vector<TestFile>& files, std::size_t index) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (std::pair(files[i].hidden, i) < std::pair(files[index].hidden, index)) {
      names.insert(names.end(), files[i].support.begin(), files[i].support.end());
    }
  }
  return names;
}

[[noreturn]] void reject_pattern(const Check& check, const std::string& pattern,
                                 const std::vector<TestFile>& files) {
  std::vector<std::string> names;
  std::string why;
  for (const TestFile& file : files) {
    for (const std::string& test : file.tests) {
      names.push_back(test);
      if (!selects(pattern, test, file.name)) {
        continue;
      }
      if (file.hidden != check.hidden) {
        why = fmt::format("{} is in a {} file, and this check is {}", test,
                          file.hidden ? "hidden" : "public", check.hidden ? "hidden" : "public");
      } else {
        why = fmt::format(
            "{} {}", test,
            any_selects(file.ungraded, test, file) ? "is ungraded" : "belongs to a check above");
      }
    }
  }
  if (why.empty()) {
    const std::string meant = closest_word(pattern, names);
    why = meant.empty() ? "the tests are " + some_of(names) : "did you mean '" + meant + "'?";
  }
  throw Error("{}: '{}' selects no test: {}", check.where, pattern, why);
}

}  // namespace

bool selects(const std::string& pattern, const std::string& test, const std::string& file) {
  std::vector<std::string> names = {test};
  if (pattern.ends_with(fs::path(file).extension().string())) {
    names.insert(names.end(), {file, fs::path(file).filename()});
  }
  // "Prefix/Suite/0.Name" and "Prefix/Suite.Name/0" are both written as Suite.Name.
  const std::size_t dot = std::min(test.find('.'), test.size());
  const std::string name = test.substr(dot, test.find('/', dot) - dot);
  for (const std::string& suite : split(test.substr(0, dot), '/')) {
    names.push_back(suite + name);
  }
  return std::ranges::any_of(names, [&](const std::string& candidate) {
    return fnmatch(pattern.c_str(), candidate.c_str(), 0) == 0;
  });
}

TestPlan::TestPlan(const Assignment& assignment, const Harness& harness, int jobs)
    : m_files(assignment.googletest.files) {
  if (!m_files.empty() && !assignment.is_handout) {
    const FileSet reference = solution_files(assignment, assignment.reference);
    parallel_for(m_files.size(), jobs, [&](std::size_t i) {
      m_files[i].tests = TestProgram(harness, assignment.specification, {}, m_files[i], reference)
                             .list_tests(counted_elsewhere(m_files, i));
      if (m_files[i].tests.empty()) {
        throw Error("{} has no test; a file of helpers or with only a main belongs in 'support'",
                    m_files[i].name);
      }
    });
  }
  assign(assignment.checks);
}

// A test belongs to the first check that selects it, so none counts twice.
void TestPlan::assign(const std::vector<Check>& checks) {
  std::vector<std::string> unclaimed;
  for (std::size_t i = 0; i < m_files.size(); ++i) {
    const TestFile& file = m_files[i];
    for (const std::string& test : file.tests) {
      const auto owner = std::ranges::find_if(checks, [&](const Check& check) {
        return check.hidden == file.hidden && any_selects(check.tests, test, file);
      });
      if (any_selects(file.ungraded, test, file)) {
        continue;
      }
      if (owner != checks.end()) {
        m_tests[owner->id].push_back({i, test});
      } else {
        unclaimed.push_back(fmt::format("{} ({})", test, file.name));
      }
    }
  }
  for (const Check& check : checks) {
    for (const std::string& pattern : check.tests) {
      if (std::ranges::none_of(m_tests[check.id], [&](const Test& test) {
            return selects(pattern, test.name, m_files[test.file].name);
          })) {
        reject_pattern(check, pattern, m_files);
      }
    }
  }
  if (!unclaimed.empty()) {
    throw Error(
        "no [[check]] selects {}. Add each to the 'tests' of a check, or to 'ungraded' in "
        "its [[googletest]]",
        some_of(unclaimed));
  }
}

TestChecks::TestChecks(const Assignment& assignment, const Harness& harness, const TestPlan& plan,
                       const FileSet& solution, const std::vector<const Check*>& checks, int jobs)
    : m_plan(plan), m_programs(plan.files().size()) {
  std::set<std::size_t> needed;
  for (const Check* check : checks) {
    if (check->kind == Check::Kind::googletest) {
      for (const TestPlan::Test& test : plan.tests_of(*check)) {
        needed.insert(test.file);
      }
    }
  }
  parallel_for(m_programs.size(), jobs, [&](std::size_t i) {
    if (needed.contains(i)) {
      m_programs[i] =
          std::make_unique<TestProgram>(harness, assignment.specification,
                                        assignment.googletest.framework, plan.files()[i], solution);
    }
  });
}

Outcome TestChecks::run(const Check& check, std::uint64_t seed, TimeoutBudget& timeouts) const {
  const std::vector<TestPlan::Test>& tests = m_plan.tests_of(check);
  Outcome outcome{.status = CheckStatus::passed};
  std::vector<std::string> failed;
  std::vector<std::string> symptoms;
  for (const TestPlan::Test& test : tests) {
    Outcome one = m_programs[test.file]->run(test.name, seed, timeouts);
    if (one.status == CheckStatus::passed) {
      continue;
    }
    failed.push_back(test.name);
    if (!one.symptom.empty()) {
      symptoms.push_back(digest_of(test.name, one.symptom));
    }
    if (failed.size() == 1) {
      outcome = std::move(one);
    }
  }
  outcome.id = check.id;
  outcome.share =
      static_cast<double>(tests.size() - failed.size()) / static_cast<double>(tests.size());
  if (failed.empty()) {
    return outcome;
  }
  outcome.symptom = symptoms.empty() ? "" : digest_of(symptoms);
  Finding& finding = outcome.finding;
  if (tests.size() > 1) {
    finding.message +=
        fmt::format(" {} of {} tests passed.", tests.size() - failed.size(), tests.size());
  }
  if (failed.size() > 1 && (!outcome.missing || outcome.share > 0)) {
    finding.details += fmt::format("{}Also failed: {}", finding.details.empty() ? "" : "\n",
                                   some_of({failed.begin() + 1, failed.end()}));
  }
  return outcome;
}

}  // namespace gradekit
