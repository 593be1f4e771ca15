#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "checks/printed_conditions.hpp"
#include "harness/tests/support/shell.hpp"
#include "model/printout.hpp"

namespace zerosum {
namespace {

TEST(Printout, FindsTheMatrixInAnyDress) {
  const Matrix game{{4, -3}, {-10, 7}};
  for (const char* output : {
           "4 -3\n-10 7",
           ("A 2 x 2 game\r\n     0   1\r\nrow 0:  4  -3\r\nrow 1: -10  7\r\n1000 rounds, 2 "
            "players\r\n"),
           "[[+4,-3],\n [-10,+7]].\n",
           "R1 |4|-3|\nR2 |-10|7|\n",
           "  4-3\n-10 7.\n",
           "\x1b[32m4\x1b[0m \x1b[1;31m\u22123\x1b[0m\n\x1b[31m-10\x1b[0m 7\x1b[0m\n\x1b[",
       }) {
    EXPECT_EQ(std::ranges::count(find_matrices(read_lines(output), 2, 2), game), 1) << output;
  }
}

TEST(Printout, FindsTheMatrixBeforeOrAfterDebuggingOutput) {
  std::string noise;
  for (int line = 0; line < 2000; ++line) {
    noise += "chose 1\n";
  }
  for (const std::string& output : {"-7\n5\n" + noise, noise + "-7\n5\n"}) {
    EXPECT_EQ(std::ranges::count(find_matrices(read_lines(output), 2, 1), Matrix{{-7}, {5}}), 1);
  }
}

TEST(Printout, NeedsWholeRowsOnConsecutiveLines) {
  for (const char* output : {"", "1 2\n\n3 4\n", "1 2\n3\n", "1 2\n3.5 4\n"}) {
    EXPECT_TRUE(find_matrices(read_lines(output), 2, 2).empty()) << output;
  }
}

TEST(Printout, ReadsOnlyNumbersWithAPointAsPercentages) {
  for (const char* output : {
           "max 70.8 29.2",
           "  MAX player after 1,000 rounds: row 0 = 70.8%, row 1 = 29.2%.\nmin 1.0",
           "[Maximiser] 1. 70.800; 2. 29.200",
           "max: 0-70.8 1-29.2",
           "max 7.08e+01,2.92e+01",
       }) {
    const std::vector<Percentages> found = find_percentages(read_lines(output), Side::max);
    ASSERT_EQ(found.size(), 1) << output;
    EXPECT_EQ(found[0].values, (std::vector<double>{70.8, 29.2})) << output;
  }
  EXPECT_TRUE(find_percentages(read_lines("the max player 100.0\n"), Side::max).empty());
}

TEST(Printout, ReadsAHundredWithABarePointBothWays) {
  const std::vector<Percentages> found = find_percentages(read_lines("min 0.00 100."), Side::min);
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].values, (std::vector<double>{0}));
  EXPECT_EQ(found[1].values, (std::vector<double>{0, 100}));
}

bool reproducer_finds(const std::string& test, const std::string& output, int rows, int columns) {
  const gradekit::ShellResult run =
      gradekit::shell("output=-; printf %s " + gradekit::quote(output) + " | " +
                      output_condition(rows, columns, test));
  EXPECT_EQ(run.err, "");
  return run.code == 0;
}

/// What the checks make of the output of a game of 2 by 2, as a test for the reproducer.
std::string reading_of(const std::string& output) {
  const std::vector<Line> lines = read_lines(output);
  const std::vector<Matrix> games = find_matrices(lines, 2, 2);
  const auto rows = complete_readings(find_percentages(lines, Side::max), 2);
  const auto columns = complete_readings(find_percentages(lines, Side::min), 2);
  std::set<double> gaps;
  for (const Matrix& game : games) {
    for (const Percentages& row : rows) {
      for (const Percentages& column : columns) {
        gaps.insert(bracket(game, row.values, column.values).gap());
      }
    }
  }
  return fmt::format(
      "has_matrix == {:d} && has_lines == {:d} && sums_to_100 == {:d} && {}", !games.empty(),
      !rows.empty() && !columns.empty(),
      std::ranges::any_of(rows, sums_to_100) && std::ranges::any_of(columns, sums_to_100),
      gaps.empty() ? "1" : fmt::format("(gap - {:.9f}) ^ 2 < 1e-12", *gaps.begin()));
}

TEST(Reproducer, ReadsOutputAsTheChecksDo) {
  for (const char* game : {"4 -3\n-5 10\n", "0 1\n4-3\n-5 10.\n1000 2\n", "4 -3\n\n-5 10\n",
                           "4 -3\n1.5 10\n", "\x1b[?25l4 \x1b[1m\u22123\n\u22125 10\n"}) {
    for (const char* max : {"max 70.8 29.2", "max: 0-70.8 1-29.2", "[MAX] 7.08e+01,2.92e+01",
                            "max 0.00 100.", "max 70.8 29.0", "max 70.8 28.7", "max 0.0 0.0",
                            "1 max 70.8 29.2", "max 70.8", "max 70.8 29.2\nmax 1.5 9.5"}) {
      const std::string output = fmt::format("{}{}\nmin 62.5 37.5\n", game, max);
      EXPECT_TRUE(reproducer_finds(reading_of(output), output, 2, 2))
          << output << reading_of(output);
    }
  }
}

TEST(Reproducer, WantsEveryValueInRowsThatDiffer) {
  const std::string rows = "-10 -9 -8 -7 -6 -5 -4\n-3 -2 -1 0 1 2 3\n4 5 6 7 8 9 10\n";
  EXPECT_TRUE(reproducer_finds("has_range", rows + "-0 0 0 0 0 0 0", 4, 7));
  EXPECT_FALSE(reproducer_finds("has_range", rows + "0 0 0 0 0 0 11", 4, 7));
  EXPECT_FALSE(reproducer_finds("has_range", rows + rows, 6, 7));
}

TEST(Program, PrintsAGameAndStrategiesThatFitIt) {
  const gradekit::ShellResult run = gradekit::shell("zerosum 3 5");
  ASSERT_EQ(run.code, 0);
  const std::vector<Line> lines = read_lines(run.out);
  const Bracket ends =
      bracket(find_matrices(lines, 3, 5).at(0), find_percentages(lines, Side::max).at(0).values,
              find_percentages(lines, Side::min).at(0).values);
  EXPECT_LT(ends.gap(), 1.9) << run.out;
}

TEST(Program, SaysWhichArgumentIsWrong) {
  const gradekit::ShellResult run = gradekit::shell("zerosum 3 101");
  EXPECT_EQ(run.code, 1);
  EXPECT_EQ(run.err, "The number of columns must be from 1 to 100, not '101'.\n");
}

}  // namespace
}  // namespace zerosum
