#include <fmt/core.h>
#include <gtest/gtest.h>

#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Block {
  std::string caption;  ///< The last line of text before it
  std::string language;
  std::vector<std::string> lines;
};

std::vector<Block> blocks_of(const std::string& page) {
  std::vector<Block> blocks;
  std::string caption;
  bool inside = false;
  for (const std::string& line : split_lines(page)) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) {
        blocks.push_back({caption, line.substr(3)});
      }
    } else if (inside) {
      blocks.back().lines.push_back(line);
    } else if (!line.empty()) {
      caption = line;
    }
  }
  return blocks;
}

// Each command must succeed, and print the lines that the page shows under it, in that order.
void run_commands(const Block& block, const fs::path& prefix, const fs::path& folder) {
  std::string unread;
  for (const std::string& line : block.lines) {
    if (line.starts_with("$ ")) {
      const ShellResult result =
          shell(fmt::format("PATH={}:$PATH; {}", quote(prefix / "bin"), line.substr(2)), folder);
      ASSERT_EQ(result.code, 0) << line << '\n' << result.out << result.err;
      unread = '\n' + result.out;
    } else if (line != "...") {
      const std::size_t at = unread.find('\n' + line + '\n');
      ASSERT_NE(at, std::string::npos) << "The page shows\n" << line << "\nbut next is" << unread;
      unread.erase(0, at + line.size() + 1);
    }
  }
}

TEST(Tutorial, WorksAsWrittenWithAnInstalledCopy) {
  const TempFolder prefix;
  const TempFolder folder;
  const ShellResult installed =
      shell(fmt::format("{} --install {} --prefix {}", quote(CMAKE_COMMAND), quote(build_folder()),
                        quote(prefix.path())));
  ASSERT_EQ(installed.code, 0) << installed.err;
  for (const Block& block : blocks_of(read_file(source_folder() / "docs/tutorial.md"))) {
    if (block.language == "console") {
      ASSERT_NO_FATAL_FAILURE(run_commands(block, prefix.path(), folder.path()));
    } else {
      const fs::path file = folder.path() / split(block.caption, '`').at(1);
      const std::string before = block.caption.starts_with("Add to") ? read_file(file) + '\n' : "";
      write_file(file, before + join(block.lines, "\n") + '\n');
    }
  }
  const ShellResult checked =
      shell("cp lists/reference/* handout && cd handout && ./check", folder.path());
  EXPECT_TRUE(checked.out.starts_with("A linked list: 10 / 10\n")) << checked.out << checked.err;
  EXPECT_EQ(split_lines(read_file(folder.path() / "results/grades.csv")).size(), 5U);
  EXPECT_TRUE(contains(read_file(folder.path() / "results/results/mistake-zero-ends-input.json"),
                       "A 0 in the input is a number like any other."));
}

TEST(New, WritesAnAssignmentThatValidatesAndNeverOverwritesIt) {
  const TempFolder folder;
  ASSERT_EQ(shell("gradekit new week3", folder.path()).code, 0);
  const ShellResult validated = shell("gradekit validate week3 --seeds 1", folder.path());
  EXPECT_EQ(validated.code, 0) << validated.err;
  EXPECT_TRUE(validated.out.ends_with(
      "4 mistakes: 4 caught, 4 named.\nEvery check is failed by some mistake.\nweek3: no flaws.\n"))
      << validated.out;
  EXPECT_EQ(shell("gradekit new week3", folder.path()).err,
            "gradekit: week3 already exists; choose another name\n");
}

}  // namespace
}  // namespace gradekit
