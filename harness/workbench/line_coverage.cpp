#include "harness/workbench/line_coverage.hpp"

#include <algorithm>
#include <cstdlib>

#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using ReachedBlocks = std::map<std::uint64_t, bool>;

ReachedBlocks blocks_in(const std::string& log) {
  ReachedBlocks blocks;
  for (const std::string& line : split_lines(log)) {
    blocks[std::strtoull(line.c_str(), nullptr, 16)] |= line.ends_with('+');
  }
  return blocks;
}

// A row belongs to the block of its first instruction, and a block starts with the call that
// traces it. The files have no folders here.
LineCoverage lines_reached(const std::vector<Binutils::Row>& rows, const ReachedBlocks& blocks) {
  constexpr std::uint64_t call_bytes = 6;
  LineCoverage lines;
  auto current = blocks.end();
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    const Binutils::Row& row = rows[i];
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
      const Reach reach = current->second ? Reach::all : Reach::none;
      Reach& known = lines[row.file].emplace(row.line, reach).first->second;
      known = known == reach ? reach : Reach::part;
    }
    for (; block != blocks.end() && block->first < end; ++block) {
      current = block;
    }
  }
  return lines;
}

}  // namespace

LineCoverage line_coverage(const BuildEnvironment& environment, const Build& build) {
  LineCoverage by_name =
      lines_reached(environment.compiler().binutils().line_table(build.executable.path),
                    blocks_in(try_read_file(build.executable.coverage_log()).value_or("")));
  LineCoverage lines;
  for (const std::string& name : build.student_files) {
    const std::vector<std::string> texts = split_lines(bare_code(build.sources->at(name)));
    for (const auto& [line, reach] : by_name[fs::path(name).filename()]) {
      const auto index = static_cast<std::size_t>(line) - 1;
      // A line of braces is no code.
      if (index < texts.size() && texts[index].find_first_not_of(" \t{};") != std::string::npos) {
        lines[name][line] = reach;
      }
    }
  }
  return lines;
}

}  // namespace gradekit
