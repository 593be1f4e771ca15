#pragma once

// Decides whether work grows faster than a stated order. It goes by each instruction's own count,
// and not by their sum, so that no amount of starting up or reading can hide a quadratic step.
//
// A part of the work grows too fast only if all of these hold, which no constant factor, no
// logarithm and no jump of a growing table can bring about:
//  - by itself it is now larger than the order times a logarithm;
//  - it has outgrown that, by the cube root of the growth in size, between two sizes far apart;
//  - it has done so in three quarters of the steps between them, and in at least two;
//  - the fourth size has been reached, as a sound method may be quadratic up to a cutoff;
//  - it is no part that merely starts late, as the copying does in a table with room for 1,000.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/checks/cost/profile.hpp"

namespace gradekit {

/// The power of n in "n log n" or another of the orders that `at_most` takes.
std::optional<int> power_of_order(const std::string& order);

/// Whether the sizes of this range convict the next power of n, even with a small constant.
bool tells_from_next_power(std::int64_t low, std::int64_t high, int power);
/// The first round number above `high` that makes such a range.
std::optional<std::int64_t> sufficient_high_end(std::int64_t low, std::int64_t high, int power);
/// Five sizes, evenly apart on a logarithmic scale. The last is `high`.
std::vector<std::int64_t> sizes_within(std::int64_t low, std::int64_t high, int power);

struct FastPart {
  /// Nothing if it is a heap as a whole.
  std::optional<CodePlace> place;
  double power = 0;  ///< Of n, as which it was seen to grow
};

/// The largest part that grows too fast up to the last of `profiles`, which are of the first of
/// `sizes`. That last may be of a run that is still going: what is found stays so as it goes on.
std::optional<FastPart> find_fast_part(int power, Measure measure,
                                       std::span<const std::int64_t> sizes,
                                       std::span<const Profile> profiles);

/// "n squared", for a `name` of "n".
std::string growth_in_words(double power, const std::string& name);

}  // namespace gradekit
