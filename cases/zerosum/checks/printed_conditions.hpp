#pragma once

// The program's matrix is new on each run, so a reproducer cannot go by the output that it saw. It
// reads the output with awk, which every student has.

#include <fmt/core.h>

#include <string>

namespace zerosum {

inline constexpr const char* output_reader = R"awk(
    {
      text = $0; gsub(/\033\[[0-9;]*m/, "", text); name = tolower(text); sub(/^[^a-z]*/, "", name)
      wholes = decimals = 0
      while (match(text, /-?[0-9]+(\.[0-9]+)?/)) {
        word = substr(text, RSTART, RLENGTH); text = substr(text, RSTART + RLENGTH)
        if (word ~ /\./) { decimal[++decimals] = word + 0; wholes = 0 } else whole[++wholes] = word + 0
      }
      if (name ~ /^max/ && decimals == rows) { has_max = 1; for (i = 1; i <= rows; i++) p[i] = decimal[i] }
      if (name ~ /^min/ && decimals == columns) { has_min = 1; for (j = 1; j <= columns; j++) q[j] = decimal[j] }
      run = wholes >= columns ? run + 1 : 0
      for (j = 1; run && j <= columns; j++) entry[NR, j] = whole[wholes - columns + j]
      # Of several blocks that could be the matrix, the last with the fewest strays is taken.
      if (run >= rows) {
        strays = 0
        for (i = NR - rows + 1; i <= NR; i++) for (j = 1; j <= columns; j++) strays += entry[i, j] ^ 2 > 100
        if (!has_matrix || strays <= fewest) { has_matrix = 1; fewest = strays; above = NR - rows }
      }
    }
    END {
      has_lines = has_max && has_min
      for (i = 1; i <= rows; i++) for (j = 1; j <= columns; j++) {
        a = entry[above + i, j]; values += !seen[a]++
        gain[i] += a * q[j] / 100; loss[j] += a * p[i] / 100
      }
      has_range = has_matrix && values == 21 && fewest == 0
      most = gain[1]; least = loss[1]
      for (i = 1; i <= rows; i++) { p_sum += p[i]; if (gain[i] > most) most = gain[i] }
      for (j = 1; j <= columns; j++) { q_sum += q[j]; if (loss[j] < least) least = loss[j] }
      gap = most - least
      sums_to_100 = (p_sum - 100) ^ 2 <= 1 && (q_sum - 100) ^ 2 <= 1
)awk";

/// A Mismatch::mended_if. `test` may use has_matrix, has_range, has_lines, sums_to_100 and gap.
inline std::string output_condition(int rows, int columns, const std::string& test) {
  return fmt::format("awk -v rows={} -v columns={} '{}      exit !({})\n    }}' \"$output\"", rows,
                     columns, output_reader, test);
}

}  // namespace zerosum
