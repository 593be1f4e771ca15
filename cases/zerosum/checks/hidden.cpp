#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gradekit/generate.hpp>
#include <numeric>

#include "checks/printed_run.hpp"
#include "checks/properties.hpp"

namespace zerosum {
namespace {

using gradekit::for_all;

template <class AnyPlayer, class Repeat>
void expect_long_count(const Repeat& repeat_move) {
  // More moves than 16 bits can count.
  constexpr int batches = 11;
  constexpr int batch = 6000;
  AnyPlayer player(Matrix{{1}});
  const Counts before = player.getStrategy();
  for (int count = 0; count < batches; ++count) {
    repeat_move(player, Counts{1}, batch);
  }
  const double counted = sum_of(player.getStrategy()) - sum_of(before);
  gradekit::expect_equal(counted, batches * batch, "The counts do not add up to the moves made.");
}

TEST(counts, long) {
  expect_long_count<student::MaxPlayer>(student::repeat_max_move);
  expect_long_count<student::MinPlayer>(student::repeat_min_move);
}

TEST(moves, range) {
  for_all(extreme_moves, expect_right_moves, {.trials = 120});
}

TEST(moves, in_play) {
  const auto expect_no_wrong_move = [](const Match& match) {
    if (const std::optional<Step> wrong = first_wrong_move(match, play(match))) {
      expect_one_added(match.game, *wrong);
      expect_best_move(match.game, *wrong);
    }
  };
  for_all(square_match, expect_no_wrong_move, {.trials = 4});
}

TEST(percentages, shapes) {
  for_all(oblong_moves(Side::max), expect_right_percentages, {.trials = 10});
  for_all(oblong_moves(Side::min), expect_right_percentages, {.trials = 10});
}

// A percentage times ten still rounds to its count after 1,001 rounds, if it is below 50. Too few
// rounds cannot be told that way, as a program may cut a digit off.
void expect_no_round_too_many() {
  const auto has_one_too_many = [](const Percentages& line) {
    long moves = 0;
    for (const double percentage : line.values) {
      moves += std::lround(std::min(percentage, 100.0) * 10);
    }
    return moves == program_rounds + 1;
  };
  int lines = 0;
  int too_many = 0;
  for (const int size : {19, 20, 21}) {
    const PrintedRun run({size, size});
    for (const Side side : {Side::max, Side::min}) {
      ++lines;
      too_many += std::ranges::all_of(run.percentages(side), has_one_too_many) ? 1 : 0;
    }
  }
  if (2 * too_many > lines) {
    gradekit::fail({"The percentages stand for one move too many.", "1,000 moves", "1,001 moves",
                    "1,001 moves"});
  }
}

TEST(program, rounds) {
  // After 1,000 rounds a percentage times ten is a count. After 100 or 500, all those numbers share
  // a factor, which so many true counts do not do by chance.
  constexpr int enough_counts = 80;
  long factor = program_rounds;
  int counts = 0;
  for (int size = 8; size <= 18 && factor > 1; ++size) {
    const PrintedRun run({size, size});
    for (const Side side : {Side::max, Side::min}) {
      for (const Percentages& line : run.percentages(side)) {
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
    gradekit::fail(
        {"The percentages are too coarse to come from 1,000 rounds.", "steps of 0.1%", step, step});
  }
  expect_no_round_too_many();
}

}  // namespace
}  // namespace zerosum
