#pragma once

// Reads what the program printed. The format is nearly free, so a heading can look like a row of
// the matrix and a remark like a line of percentages. Every reading is returned, and a check
// passes if any of them does. A reproducer reads the same way: see printed_conditions.hpp.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/oracle.hpp"

namespace zerosum {

inline constexpr int program_largest_entry = 10;
/// A percentage may have lost all its digits after the first decimal.
inline constexpr double percentage_rounding = 0.1;

struct Number {
  double value = 0;
  bool has_point = false;
};

struct Line {
  std::string text;  ///< Without colour codes
  std::vector<Number> numbers;
};

std::vector<Line> read_lines(std::string_view output);

/// The runs of `rows` lines that each end in `columns` whole numbers. Only those with the fewest
/// entries out of range are returned, and at most a few hundred.
std::vector<Matrix> find_matrices(const std::vector<Line>& lines, std::size_t rows,
                                  std::size_t columns);

struct Percentages {
  std::string line;
  std::vector<double> values;
};

/// The readings of the lines that start with the side's name, last first.
std::vector<Percentages> find_percentages(const std::vector<Line>& lines, Side side);

/// The last few of those readings that have a percentage for each of `moves`, not all of them 0.
std::vector<Percentages> complete_readings(std::vector<Percentages> readings, std::size_t moves);

bool sums_to_100(const Percentages& line);

}  // namespace zerosum
