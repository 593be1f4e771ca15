// The program draws its own random matrices, so each check is sized for a correct program to fail
// less than once in a billion runs. No check compares two runs, or repeats a size: a program seeded
// by the clock prints the same matrix twice.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <gradekit/show.hpp>
#include <set>

#include "checks/printed_run.hpp"
#include "model/inputs.hpp"

namespace zerosum {
namespace {

using gradekit::fail;

constexpr int entry_spread = 2 * program_largest_entry;

/// What is wrong with the entries of a large matrix, if anything.
std::optional<gradekit::Mismatch> find_range_flaw(const Matrix& game) {
  std::set<int> seen;
  for (const std::vector<int>& row : game) {
    seen.insert(row.begin(), row.end());
  }
  const std::string wanted = "every integer from -10 to 10, and no other";
  const std::string ends = fmt::format("from {} to {}", *seen.begin(), *seen.rbegin());
  if (*seen.begin() != -program_largest_entry || *seen.rbegin() != program_largest_entry) {
    return {{"The entries of the matrix do not have the right range.", wanted, ends, ends}};
  }
  if (seen.size() != entry_spread + 1) {
    return {
        {"Some values never come up in the matrix.", wanted, gradekit::show(seen), "has holes"}};
  }
  if (std::ranges::count(game, game[0]) > 1) {
    return {{"The matrix is not random.", "rows that differ", "equal rows", "equal rows"}};
  }
  return std::nullopt;
}

struct FittedOutput {
  Matrix game;
  Percentages rows;
  Percentages columns;
  Bracket ends;
};

FittedOutput closest_reading(const PrintedRun& run) {
  const std::vector<Percentages> rows = run.percentages(Side::max);
  const std::vector<Percentages> columns = run.percentages(Side::min);
  std::optional<FittedOutput> closest;
  for (const Matrix& game : run.matrices()) {
    for (const Percentages& row : rows) {
      for (const Percentages& column : columns) {
        const Bracket ends = bracket(game, row.values, column.values);
        if (!closest || ends.gap() < closest->ends.gap()) {
          closest = FittedOutput{game, row, column, ends};
        }
      }
    }
  }
  return *closest;
}

/// With each list of arguments, the program says something and exits non-zero.
void expect_refusals(const std::vector<std::vector<std::string>>& argument_lists) {
  for (const std::vector<std::string>& arguments : argument_lists) {
    const gradekit::ProgramRun run = gradekit::run_program({arguments});
    const std::string which = gradekit::show(arguments);
    if (run.exit_code == 0) {
      fail({"The program must refuse these arguments.", "a non-zero exit code", "exit code 0",
            "exit code 0 for " + which, "((status != 0))"});
    }
    if ((run.output + run.errors).find_first_not_of(" \t\r\n") == std::string::npos) {
      fail({"The program must say what is wrong with its arguments.", "a message", "no output",
            "silent for " + which, R"([[ -s $output || -s $errors ]])"});
    }
  }
}

/// The percentages are nearly optimal in the matrix that the program printed. At most 10 by 10.
void expect_fitting_percentages(const std::vector<Size>& sizes) {
  for (const Size size : sizes) {
    const PrintedRun run(size);
    const FittedOutput reading = closest_reading(run);
    const double allowed =
        3 * entry_spread / std::sqrt(program_rounds) +
        (size.rows + size.columns) * percentage_rounding / 100 * program_largest_entry;
    if (!(reading.ends.gap() <= allowed)) {
      gradekit::note(fmt::format("{}\n{}\n{}", show_game(reading.game), reading.rows.line,
                                 reading.columns.line));
      gradekit::illustrate(draw(Match{reading.game, program_rounds, ""}));
      fail({"The percentages do not fit the matrix that the program printed.",
            fmt::format("a gap of at most {:.2f}", allowed),
            fmt::format("a gap of {:.2f}: max is sure of {:.2f}, and min of paying at most {:.2f}",
                        reading.ends.gap(), reading.ends.lower, reading.ends.upper),
            "does not fit",
            run.condition(fmt::format("has_matrix && has_lines && gap <= {}", allowed))});
    }
  }
}

TEST(program, argument_count) {
  expect_refusals({{}, {"3"}, {"3", "3", "3"}});
}

TEST(program, argument_range) {
  expect_refusals({{"0", "3"}, {"3", "0"}, {"-2", "3"}, {"3", "-2"}, {"101", "2"}, {"2", "101"}});
}

TEST(program, argument_words) {
  expect_refusals({{"three", "3"}, {"3", "x"}, {"99999999999999999999", "3"}});
}

TEST(program, matrix) {
  for (const Size size : {Size{3, 7}, Size{1, 1}, Size{100, 1}, Size{2, 100}}) {
    const PrintedRun run(size);
    run.expect_success();
    run.matrices();
  }
}

TEST(program, range) {
  // 576 fair entries lack one of the 21 values once in 10^11 runs. A second, larger matrix is for
  // a program whose values are not equally likely.
  std::optional<gradekit::Mismatch> flaw;
  for (const int size : {24, 40}) {
    const PrintedRun run({size, size});
    for (const Matrix& game : run.matrices()) {
      flaw = find_range_flaw(game);
      if (!flaw) {
        return;
      }
      flaw->mended_if = run.condition("has_range");
    }
  }
  fail(*flaw);
}

TEST(program, lines) {
  for (const Size size : {Size{1, 1}, Size{6, 6}}) {
    const PrintedRun run(size);
    for (const Side side : {Side::max, Side::min}) {
      const std::vector<Percentages> lines = run.percentages(side);
      if (std::ranges::none_of(lines, sums_to_100)) {
        fail({"A player's percentages must sum to 100.", "100",
              fmt::format("{:.1f}, in: {}", sum_of(lines[0].values), lines[0].line),
              sum_of(lines[0].values) < 2 ? "fractions" : "wrong sum",
              run.condition("has_lines && sums_to_100")});
      }
    }
  }
}

TEST(program, fit) {
  expect_fitting_percentages({{10, 10}, {9, 9}, {8, 8}, {7, 7}});
}

// With one line reversed, each of the larger games still fits 4 to 15 times in 100, and all the
// games do about 4 times in a billion.
TEST(program, shapes) {
  expect_fitting_percentages(
      {{2, 9}, {8, 3}, {10, 7}, {7, 10}, {10, 8}, {8, 10}, {10, 9}, {9, 10}});
}

}  // namespace
}  // namespace zerosum
