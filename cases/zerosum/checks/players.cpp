#include <fmt/core.h>

#include <gradekit/generate.hpp>

#include "checks/properties.hpp"
#include "model/examples.hpp"

namespace zerosum {
namespace {

using gradekit::for_all;

const gradekit::Cases<Moves> example_steps("step", read_step);
const gradekit::Cases<KnownGame> known_games("game", read_known_game);

void expect_derived(Side side) {
  const std::string expected = fmt::format("class {} : public Player", class_name(side));
  if (!(side == Side::max ? student::max_derives() : student::min_derives())) {
    gradekit::fail(
        {class_name(side) + " does not derive from Player.", expected, "", "not derived"});
  }
  if (!(side == Side::max ? student::max_derives_publicly() : student::min_derives_publicly())) {
    gradekit::fail(
        {class_name(side) + " derives from Player, but not publicly.", expected, "", "not public"});
  }
}

TEST(inheritance, max) {
  expect_derived(Side::max);
}

TEST(inheritance, min) {
  expect_derived(Side::min);
}

void expect_zero_at_first(const Moves& moves) {
  with_new_player(moves, [&](const auto& player) {
    expect_zero_counts(moves.game, moves.side, player.getStrategy());
  });
}

TEST(counts, max_start) {
  for_all(no_moves(Side::max), expect_zero_at_first, {.trials = 8});
}

TEST(counts, min_start) {
  for_all(no_moves(Side::min), expect_zero_at_first, {.trials = 8});
}

TEST(counts, max_adds) {
  for_all(plain_moves(Side::max), expect_one_added_each, {.trials = 20});
}

TEST(counts, min_adds) {
  for_all(plain_moves(Side::min), expect_one_added_each, {.trials = 20});
}

TEST(counts, separate) {
  const Matrix game{{4, -3}, {-5, 12}};
  const Matrix other_game{{-5, 12}, {4, -3}};
  for (const Side side : {Side::max, Side::min}) {
    // With these counts, the two games have different best moves.
    const Counts opponent{1, 0};
    with_new_player({side, game, {}}, [&](const auto& first) {
      with_new_player({side, other_game, {}}, [&](const auto& second) {
        const Counts idle = second.getStrategy();
        const Counts before = first.getStrategy();
        first.chooseMove(opponent);
        gradekit::expect_equal(second.getStrategy(), idle,
                               "One player's move changed the counts of another.");
        const Counts after = first.getStrategy();
        if (after == before) {
          expect_one_added(game, {side, opponent, before, after});
        }
        with_new_player({side, game, {}}, [&](const auto& third) {
          third.chooseMove(opponent);
          gradekit::expect_equal(
              after, third.getStrategy(),
              "A player moves differently once another exists for another game.");
        });
      });
    });
  }
}

void expect_example_steps(Side side) {
  std::vector<Moves> steps = example_steps.get();
  std::erase_if(steps, [&](const Moves& moves) { return moves.side != side; });
  gradekit::for_each(steps, expect_best_moves);
}

TEST(moves, max_examples) {
  expect_example_steps(Side::max);
}

TEST(moves, min_examples) {
  expect_example_steps(Side::min);
}

TEST(moves, max) {
  for_all(plain_moves(Side::max), expect_best_moves, {.trials = 60});
}

TEST(moves, min) {
  for_all(plain_moves(Side::min), expect_best_moves, {.trials = 60});
}

TEST(moves, first) {
  for_all(first_move, expect_right_moves, {.trials = 12});
}

TEST(moves, max_ties) {
  for_all(tied_moves(Side::max), expect_right_moves, {.trials = 40});
}

TEST(moves, min_ties) {
  for_all(tied_moves(Side::min), expect_right_moves, {.trials = 40});
}

TEST(moves, max_losing) {
  for_all(losing_moves(Side::max), expect_best_moves, {.trials = 30});
}

TEST(moves, min_losing) {
  for_all(losing_moves(Side::min), expect_best_moves, {.trials = 30});
}

TEST(moves, max_shapes) {
  for_all(oblong_moves(Side::max), expect_best_moves, {.trials = 40});
}

TEST(moves, min_shapes) {
  for_all(oblong_moves(Side::min), expect_best_moves, {.trials = 40});
}

TEST(percentages, max) {
  for_all(plain_moves(Side::max), expect_right_percentages, {.trials = 25});
}

TEST(percentages, min) {
  for_all(plain_moves(Side::min), expect_right_percentages, {.trials = 25});
}

/// Whether a known game gives a range for the share of its first row or column.
enum class Games { with_ranges, without_ranges };

void expect_known_games(Games games) {
  std::vector<KnownGame> chosen = known_games.get();
  std::erase_if(chosen, [&](const KnownGame& known) {
    const bool has_ranges = !known.goal.first_row.empty() || !known.goal.first_column.empty();
    return has_ranges != (games == Games::with_ranges);
  });
  gradekit::for_each(chosen, [](const KnownGame& known) {
    expect_convergence(known.match, play(known.match), known.goal);
  });
}

void expect_converging(const Match& match) {
  expect_convergence(match, play(match), {});
}

TEST(convergence, documented) {
  expect_known_games(Games::with_ranges);
}

TEST(convergence, square) {
  for_all(square_match, expect_converging, {.trials = 8});
}

TEST(convergence, shapes) {
  for_all(oblong_match, expect_converging, {.trials = 14});
}

TEST(convergence, special) {
  for_all(special_match, expect_converging, {.trials = 20});
}

TEST(convergence, known) {
  expect_known_games(Games::without_ranges);
}

}  // namespace
}  // namespace zerosum
