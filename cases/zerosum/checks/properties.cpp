#include "checks/properties.hpp"

#include <gradekit/trial.hpp>

namespace zerosum {
namespace {

template <class Judge>
void after_each_move(const Moves& moves, const Judge& judge) {
  with_new_player(moves, [&](const auto& player) {
    Step step{moves.side, {}, {}, player.getStrategy()};
    for (const Counts& opponent : moves.opponent) {
      player.chooseMove(opponent);
      step = {moves.side, opponent, step.after, player.getStrategy()};
      judge(player, step);
    }
  });
}

}  // namespace

void expect_one_added_each(const Moves& moves) {
  after_each_move(moves,
                  [&](const auto&, const Step& step) { expect_one_added(moves.game, step); });
}

void expect_best_moves(const Moves& moves) {
  after_each_move(moves,
                  [&](const auto&, const Step& step) { expect_best_move(moves.game, step); });
}

void expect_right_moves(const Moves& moves) {
  after_each_move(moves, [&](const auto&, const Step& step) {
    expect_one_added(moves.game, step);
    expect_best_move(moves.game, step);
  });
}

void expect_right_percentages(const Moves& moves) {
  after_each_move(moves, [](const auto& player, const Step& step) {
    expect_percentages(step.after, player.getPercentages());
  });
}

History play(const Match& match) {
  student::MaxPlayer max(match.game);
  student::MinPlayer min(match.game);
  gradekit::note(
      "In each round of play_rounds, max answers min's counts and then min answers max's.");
  return student::play_rounds(max, min, match.rounds);
}

}  // namespace zerosum
