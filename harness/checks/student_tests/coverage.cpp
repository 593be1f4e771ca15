#include "harness/checks/student_tests/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/checks/student_tests/bug_hunt.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/line_coverage.hpp"

namespace gradekit {

std::string describe_coverage(const BuildEnvironment& environment, const TestProgram& program,
                              std::uint64_t seed) {
  TimeoutBudget timeouts;
  std::vector<ListedTest> tests = program.list_tests().tests;
  tests.resize(std::min(tests.size(), most_student_tests));
  for (const ListedTest& test : tests) {
    program.run(test.name, seed, timeouts);
  }
  const Build& build = program.build();
  std::size_t total = 0;
  std::vector<std::string> missed;
  for (const auto& [name, lines] : line_coverage(environment, build)) {
    // No test can reach a program's main.
    if (is_source_name(name) && mentions(bare_code(build.sources->at(name)), "main")) {
      continue;
    }
    total += lines.size();
    for (const auto& [line, reach] : lines) {
      if (reach == Reach::none) {
        missed.push_back(fmt::format("{}:{}", name, line));
      }
    }
  }
  if (total == 0) {
    return "";
  }
  const std::size_t reached = total - missed.size();
  return fmt::format("Line coverage of your own code: {}% ({} of {}).{}", 100 * reached / total,
                     reached, count_of(total, "line"),
                     missed.empty() ? "" : " No test reaches " + short_list(missed) + '.');
}

}  // namespace gradekit
