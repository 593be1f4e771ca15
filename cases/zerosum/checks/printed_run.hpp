#pragma once

#include <fmt/core.h>

#include <gradekit/program.hpp>
#include <gradekit/trial.hpp>

#include "checks/printed_conditions.hpp"
#include "model/printout.hpp"

namespace zerosum {

inline constexpr int program_rounds = 1000;

struct Size {
  int rows;
  int columns;
};

/// One run of the student's program on a valid size. Asking for a part that it did not print fails
/// the check.
class PrintedRun {
public:
  explicit PrintedRun(Size size)
      : m_size(size),
        m_run(gradekit::run_program({{std::to_string(size.rows), std::to_string(size.columns)}})),
        m_lines(read_lines(m_run.output)) {}

  void expect_success() const {
    if (m_run.exit_code != 0) {
      gradekit::fail({"The program must accept every size from 1 to 100.", "exit code 0",
                      fmt::format("exit code {}", m_run.exit_code), "refuses a good size",
                      "((status == 0))"});
    }
  }

  std::vector<Matrix> matrices() const {
    std::vector<Matrix> found = find_matrices(m_lines, m_size.rows, m_size.columns);
    if (found.empty()) {
      const bool turned = !find_matrices(m_lines, m_size.columns, m_size.rows).empty();
      gradekit::fail({"The output holds no matrix of the size that was asked for.",
                      fmt::format("{} consecutive lines that each end in {} integers", m_size.rows,
                                  m_size.columns),
                      excerpt(), turned ? "rows and columns swapped" : "no matrix",
                      condition("has_matrix")});
    }
    return found;
  }

  /// The last few lines that have a percentage for each of the side's moves.
  std::vector<Percentages> percentages(Side side) const {
    const char* name = side == Side::max ? "max" : "min";
    const std::size_t count = side == Side::max ? m_size.rows : m_size.columns;
    const std::vector<Percentages> all = find_percentages(m_lines, side);
    if (all.empty()) {
      gradekit::fail({fmt::format("No line of the output starts with '{}'.", name), "", excerpt(),
                      "no line", condition("has_lines")});
    }
    std::vector<Percentages> whole = complete_readings(all, count);
    if (whole.empty()) {
      const bool fewer = all[0].values.size() < count;
      gradekit::fail({fmt::format("The '{}' line must hold one percentage for each {}.", name,
                                  side == Side::max ? "row" : "column"),
                      fmt::format("{} numbers with a decimal point, such as 0.0 or 62.5", count),
                      all[0].line, fewer ? "too few decimals" : "wrong decimals",
                      condition("has_lines")});
    }
    return whole;
  }

  /// For a reproducer: that such a run's output meets this test. See printed_conditions.hpp.
  std::string condition(const std::string& test) const {
    return output_condition(m_size.rows, m_size.columns, test);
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

}  // namespace zerosum
