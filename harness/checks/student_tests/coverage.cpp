#include "harness/checks/student_tests/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "harness/checks/student_tests/bug_hunt.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Blocks = std::map<std::uint64_t, bool>;
using Lines = std::map<std::string, std::map<int, bool>>;  // Whether reached, by file and line

using Row = Binutils::Row;

// A row belongs to the block of its first instruction, and a block starts with the call that
// traces it.
Lines lines_reached(const std::vector<Row>& rows, const Blocks& blocks) {
  constexpr std::uint64_t call_bytes = 6;
  Lines lines;
  auto current = blocks.end();
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    const Row& row = rows[i];
    if (row.line == 0) {
      current = blocks.end();
      continue;
    }
    const std::uint64_t end = rows[i + 1].address;
    auto block = blocks.lower_bound(row.address);
    if (block != blocks.end() && block->first < std::min(end, row.address + call_bytes)) {
      current = block;
    }
    if (current != blocks.end() && row.address < end) {
      lines[row.file][row.line] |= current->second;
    }
    for (; block != blocks.end() && block->first < end; ++block) {
      current = block;
    }
  }
  return lines;
}

}  // namespace

std::string describe_coverage(const BuildEnvironment& environment, const TestProgram& program,
                              std::uint64_t seed) {
  Blocks blocks;
  TimeoutBudget timeouts;
  std::vector<ListedTest> tests = program.list_tests().tests;
  tests.resize(std::min(tests.size(), most_student_tests));
  for (const ListedTest& test : tests) {
    for (const auto& [address, reached] : program.trace(test.name, seed, timeouts)) {
      blocks[address] |= reached;
    }
  }
  const Build& build = program.build();
  Lines lines =
      lines_reached(environment.compiler().binutils().line_table(build.executable.path), blocks);
  std::size_t total = 0;
  std::vector<std::string> missed;
  for (const std::string& name : build.student_files) {
    const std::string code = bare_code(build.sources->at(name));
    // No test can reach a program's main, and a line of braces is no code.
    if (is_source_name(name) && mentions(code, "main")) {
      continue;
    }
    const std::vector<std::string> texts = split_lines(code);
    for (const auto& [line, reached] : lines[fs::path(name).filename()]) {
      const auto index = static_cast<std::size_t>(line) - 1;
      if (index < texts.size() && texts[index].find_first_not_of(" \t{};") != std::string::npos) {
        ++total;
        if (!reached) {
          missed.push_back(fmt::format("{}:{}", name, line));
        }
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
