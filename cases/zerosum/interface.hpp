#pragma once

#include <gradekit/interface.hpp>

#include "course/zerosum.hpp"

GRADEKIT_CLASS(MaxPlayer)
GRADEKIT_CONSTRUCTOR(MaxPlayer, const Matrix& game)
GRADEKIT_METHOD(chooseMove, void(const std::vector<int>& opponentStrategy))
GRADEKIT_METHOD(getStrategy, std::vector<int>())
GRADEKIT_METHOD(getPercentages, std::vector<double>())
GRADEKIT_END

GRADEKIT_CLASS(MinPlayer)
GRADEKIT_CONSTRUCTOR(MinPlayer, const Matrix& game)
GRADEKIT_METHOD(chooseMove, void(const std::vector<int>& opponentStrategy))
GRADEKIT_METHOD(getStrategy, std::vector<int>())
GRADEKIT_METHOD(getPercentages, std::vector<double>())
GRADEKIT_END

GRADEKIT_FACT(max_derives, std::is_base_of_v<Player, MaxPlayer>)
GRADEKIT_FACT(min_derives, std::is_base_of_v<Player, MinPlayer>)
GRADEKIT_FACT(max_derives_publicly, std::is_convertible_v<MaxPlayer*, Player*>)
GRADEKIT_FACT(min_derives_publicly, std::is_convertible_v<MinPlayer*, Player*>)

// Long runs of calls are made beside the student's code, which saves a round trip for each.
#ifdef GRADEKIT_ADAPTER
namespace gradekit_drivers {

/// The mover's counts after each move: max's, min's, max's and so on.
template <class RowPlayer, class ColumnPlayer>
std::vector<std::vector<int>> play_rounds(RowPlayer& rows, ColumnPlayer& columns, int rounds) {
  std::vector<std::vector<int>> history;
  history.reserve(2 * static_cast<unsigned>(rounds));
  std::vector<int> counts = columns.getStrategy();
  for (int round = 0; round < rounds; ++round) {
    rows.chooseMove(counts);
    history.push_back(counts = rows.getStrategy());
    columns.chooseMove(counts);
    history.push_back(counts = columns.getStrategy());
  }
  return history;
}

template <class AnyPlayer>
void repeat_move(AnyPlayer& player, std::vector<int> counts, int times) {
  for (int time = 0; time < times; ++time) {
    player.chooseMove(counts);
  }
}

}  // namespace gradekit_drivers
#endif

GRADEKIT_FUNCTION_AS(play_rounds, gradekit_drivers::play_rounds,
                     std::vector<std::vector<int>>(MaxPlayer& max, MinPlayer& min, int rounds))
GRADEKIT_FUNCTION_AS(repeat_max_move, gradekit_drivers::repeat_move,
                     void(MaxPlayer& max, const std::vector<int>& opponentStrategy, int times))
GRADEKIT_FUNCTION_AS(repeat_min_move, gradekit_drivers::repeat_move,
                     void(MinPlayer& min, const std::vector<int>& opponentStrategy, int times))
