#pragma once

// The program's matrix is new on each run, so a reproducer cannot go by the output that it saw. It
// reads the output with awk, which every student has, and must read it as model/printout.cpp does.
// tests/test_printout.cpp compares the two.

#include <fmt/core.h>

#include <string>

namespace zerosum {

inline constexpr const char* output_reader = R"awk(
    function read_numbers(text,   word) {
      for (count = 0; match(text, /-?[0-9]+(\.[0-9]+(e[-+][0-9]+)?)?/); ) {
        word = substr(text, RSTART, RLENGTH); text = substr(text, RSTART + RLENGTH)
        has_point[++count] = word ~ /\./
        if (has_point[count]) sub(/^-/, "", word)
        number[count] = word ~ /^-/ ? 0 - substr(word, 2) : word + 0
      }
    }
    function read_percentages(text, side, moves,   n, k, found, sum) {
      read_numbers(text); n = readings[side] + 1
      for (k = 1; k <= count; k++) if (has_point[k]) sum += share[side, n, ++found] = number[k]
      if (found == moves && sum > 0) { readings[side] = n; total[side, n] = sum }
    }
    function some_sum_is_100(side, moves,   n) {
      for (n = readings[side]; n > 0 && n > readings[side] - 8; n--)
        if ((total[side, n] - 100) ^ 2 <= (0.1 * moves + 1e-6) ^ 2) return 1
    }
    # The least that a best reply to any reading of this side gains in the matrix below that line.
    function best_reply(side, moves, replies, above,   n, reply, k, gain, best, least) {
      for (n = readings[side]; n > 0 && n > readings[side] - 8; n--) {
        for (reply = 1; reply <= replies; reply++) {
          gain = 0
          for (k = 1; k <= moves; k++)
            if (side == "min") gain += share[side, n, k] * entry[above + reply, k]
            else gain -= share[side, n, k] * entry[above + k, reply]
          if (reply == 1 || gain > best) best = gain
        }
        if (n == readings[side] || best / total[side, n] < least) least = best / total[side, n]
      }
      return least
    }
    function spans_range(above,   i, j, seen, values, is_like_first) {
      for (i = 1; i <= rows; i++) {
        is_like_first = i > 1
        for (j = 1; j <= columns; j++) {
          values += !seen[entry[above + i, j]]++
          if (entry[above + i, j] != entry[above + 1, j]) is_like_first = 0
        }
        if (is_like_first) return 0
      }
      return values == 21 && fewest == 0
    }
    {
      text = $0; gsub(/\033\[[0-9;?]*.?/, "", text); gsub(/\342\210\222/, "-", text)
      side = tolower(text); sub(/^[^a-z0-9]*/, "", side); side = substr(side, 1, 3)
      if (side == "max" || side == "min") {
        moves = side == "max" ? rows : columns
        if (match(text, /.*100\./) && substr(text, RLENGTH + 1) !~ /^[0-9]/)
          read_percentages(substr(text, 1, RLENGTH) "0" substr(text, RLENGTH + 1), side, moves)
        read_percentages(text, side, moves)
      }
      read_numbers(text); run = count >= columns ? run + 1 : 0; strays[NR] = strays[NR - 1]
      for (j = 1; run && j <= columns; j++) {
        entry[NR, j] = number[count - columns + j]; strays[NR] += entry[NR, j] ^ 2 > 100
        if (has_point[count - columns + j]) run = 0
      }
      if (run >= rows) {
        outside = strays[NR] - strays[NR - rows]
        if (!matrices || outside < fewest) { matrices = 0; fewest = outside }
        if (outside == fewest) line_above[++matrices] = NR - rows
      }
    }
    END {
      has_matrix = matrices > 0
      has_lines = readings["max"] && readings["min"]
      sums_to_100 = some_sum_is_100("max", rows) && some_sum_is_100("min", columns)
      for (m = 1; m <= matrices; m++) if (m <= 200 || m > matrices - 200) {
        has_range = has_range || spans_range(line_above[m])
        one = best_reply("min", columns, rows, line_above[m])
        one += best_reply("max", rows, columns, line_above[m])
        if (m == 1 || one < gap) gap = one
      }
)awk";

/// A Mismatch::mended_if. `test` may use has_matrix, has_range, has_lines, sums_to_100 and gap.
inline std::string output_condition(int rows, int columns, const std::string& test) {
  return fmt::format(
      "LC_ALL=C awk -v rows={} -v columns={} '{}      exit !({})\n    }}' \"$output\"", rows,
      columns, output_reader, test);
}

}  // namespace zerosum
