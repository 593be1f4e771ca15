#include "program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gradekit/program.hpp>
#include <gradekit/show.hpp>
#include <gradekit/trial.hpp>
#include <numeric>
#include <set>

#include "inputs.hpp"
#include "printout.hpp"

namespace zerosum {
namespace {

using gradekit::fail;

constexpr int rounds = 1000;
constexpr int entry_spread = 2 * program_largest_entry;
/// A percentage may have lost all its digits after the first decimal.
constexpr double rounding = 0.1;

/// One run with good arguments. What it lacks fails the check when it is asked for.
class Printout {
public:
  explicit Printout(Size size)
      : m_size(size),
        m_run(gradekit::run_program({{std::to_string(size.rows), std::to_string(size.columns)}})),
        m_lines(read_lines(m_run.output)) {}

  void expect_success() const {
    if (m_run.exit_code != 0) {
      fail({"The program must accept every size from 1 to 100.", "exit code 0",
            fmt::format("exit code {}", m_run.exit_code), "refuses a good size"});
    }
  }

  std::vector<Matrix> matrices() const {
    std::vector<Matrix> found = find_matrices(m_lines, m_size.rows, m_size.columns);
    if (found.empty()) {
      const bool turned = !find_matrices(m_lines, m_size.columns, m_size.rows).empty();
      fail({"The output holds no matrix of the size that was asked for.",
            fmt::format("{} consecutive lines that each end in {} integers", m_size.rows,
                        m_size.columns),
            excerpt(), turned ? "rows and columns swapped" : "no matrix"});
    }
    return found;
  }

  /// The last few lines that have a percentage for each of the side's moves.
  std::vector<Percentages> percentages(Side side) const {
    const char* name = side == Side::max ? "max" : "min";
    const std::size_t count = side == Side::max ? m_size.rows : m_size.columns;
    const std::vector<Percentages> all = find_percentages(m_lines, side);
    if (all.empty()) {
      fail(
          {fmt::format("No line of the output starts with '{}'.", name), "", excerpt(), "no line"});
    }
    std::vector<Percentages> whole;
    std::ranges::copy_if(all, std::back_inserter(whole), [&](const Percentages& one) {
      return one.values.size() == count && std::ranges::max(one.values) > 0;
    });
    if (whole.empty()) {
      const bool fewer = all[0].values.size() < count;
      fail({fmt::format("The '{}' line must hold one percentage for each {}.", name,
                        side == Side::max ? "row" : "column"),
            fmt::format("{} numbers with a decimal point, such as 0.0 or 62.5", count), all[0].line,
            fewer ? "too few decimals" : "wrong decimals"});
    }
    whole.resize(std::min<std::size_t>(whole.size(), 8));
    return whole;
  }

private:
  std::string excerpt() const {
    constexpr std::size_t most = 600;
    return m_run.output.empty()          ? "no output"
           : m_run.output.size() <= most ? m_run.output
                                         : m_run.output.substr(0, most) + "...";
  }

  Size m_size;
  gradekit::ProgramRun m_run;
  std::vector<Line> m_lines;
};

double sum_of(const Percentages& percentages) {
  return std::accumulate(percentages.values.begin(), percentages.values.end(), 0.0);
}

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

struct Reading {
  Matrix game;
  Percentages rows;
  Percentages columns;
  Bracket ends;
};

Reading closest_reading(const Printout& printout) {
  const std::vector<Percentages> rows = printout.percentages(Side::max);
  const std::vector<Percentages> columns = printout.percentages(Side::min);
  std::optional<Reading> closest;
  for (const Matrix& game : printout.matrices()) {
    for (const Percentages& row : rows) {
      for (const Percentages& column : columns) {
        const Bracket ends = bracket(game, row.values, column.values);
        if (!closest || ends.gap() < closest->ends.gap()) {
          closest = Reading{game, row, column, ends};
        }
      }
    }
  }
  return *closest;
}

}  // namespace

void expect_refusals(const std::vector<std::vector<std::string>>& argument_lists) {
  for (const std::vector<std::string>& arguments : argument_lists) {
    const gradekit::ProgramRun run = gradekit::run_program({arguments});
    const std::string which = gradekit::show(arguments);
    if (run.exit_code == 0) {
      fail({"The program must refuse these arguments.", "a non-zero exit code", "exit code 0",
            "exit code 0 for " + which});
    }
    if ((run.output + run.errors).find_first_not_of(" \t\r\n") == std::string::npos) {
      fail({"The program must say what is wrong with its arguments.", "a message", "no output",
            "silent for " + which});
    }
  }
}

void expect_matrices(const std::vector<Size>& sizes) {
  for (const Size size : sizes) {
    const Printout printout(size);
    printout.expect_success();
    printout.matrices();
  }
}

void expect_full_range() {
  // 576 fair entries lack one of the 21 values once in 10^11 runs. A second, larger matrix is for
  // a program whose values are not equally likely.
  std::optional<gradekit::Mismatch> flaw;
  for (const int size : {24, 40}) {
    for (const Matrix& game : Printout({size, size}).matrices()) {
      flaw = find_range_flaw(game);
      if (!flaw) {
        return;
      }
    }
  }
  fail(*flaw);
}

void expect_percentage_lines(const std::vector<Size>& sizes) {
  for (const Size size : sizes) {
    const Printout printout(size);
    for (const Side side : {Side::max, Side::min}) {
      const std::vector<Percentages> lines = printout.percentages(side);
      const auto sums_to_100 = [](const Percentages& line) {
        return std::abs(sum_of(line) - 100) <=
               rounding * static_cast<double>(line.values.size()) + 1e-6;
      };
      if (std::ranges::none_of(lines, sums_to_100)) {
        fail({"A player's percentages must sum to 100.", "100",
              fmt::format("{:.1f}, in: {}", sum_of(lines[0]), lines[0].line),
              sum_of(lines[0]) < 2 ? "fractions" : "wrong sum"});
      }
    }
  }
}

void expect_fitting_percentages(const std::vector<Size>& sizes) {
  for (const Size size : sizes) {
    const Reading reading = closest_reading(Printout(size));
    const double allowed = 3 * entry_spread / std::sqrt(rounds) +
                           (size.rows + size.columns) * rounding / 100 * program_largest_entry;
    if (!(reading.ends.gap() <= allowed)) {
      gradekit::note(fmt::format("{}\n{}\n{}", show_game(reading.game), reading.rows.line,
                                 reading.columns.line));
      gradekit::illustrate(draw(Match{reading.game, rounds, ""}));
      fail({"The percentages do not fit the matrix that the program printed.",
            fmt::format("a gap of at most {:.2f}", allowed),
            fmt::format("a gap of {:.2f}: max is sure of {:.2f}, and min of paying at most {:.2f}",
                        reading.ends.gap(), reading.ends.lower, reading.ends.upper),
            "does not fit"});
    }
  }
}

void expect_enough_rounds() {
  // After 1,000 rounds a percentage times ten is a count. After 100 or 500, all those numbers share
  // a factor, which so many true counts do not do by chance.
  constexpr int enough_counts = 80;
  long factor = rounds;
  int counts = 0;
  for (int size = 8; size <= 18 && factor > 1; ++size) {
    const Printout printout({size, size});
    for (const Side side : {Side::max, Side::min}) {
      for (const Percentages& line : printout.percentages(side)) {
        for (const double percentage : line.values) {
          factor = std::gcd(factor, std::lround(std::min(percentage, 100.0) * 10));
          counts += percentage > 0 ? 1 : 0;
        }
      }
    }
  }
  if (factor > 1 && counts >= enough_counts) {
    const std::string step =
        fmt::format("only multiples of {:.1f}%", static_cast<double>(factor) / 10);
    fail(
        {"The percentages are too coarse to come from 1,000 rounds.", "steps of 0.1%", step, step});
  }
}

}  // namespace zerosum
