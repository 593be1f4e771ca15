#include "Player.hpp"

#include <limits>
#include <numeric>

Player::Player(const Matrix& game, std::size_t move_count)
    : m_game(game), m_counts(move_count, 0) {}

void Player::chooseMove(const std::vector<int>& opponentStrategy) {
  std::size_t best_move = 0;
  int best_total = std::numeric_limits<int>::min();
  for (std::size_t move = 0; move < m_counts.size(); ++move) {
    const int total = total_gain(move, opponentStrategy);
    if (total > best_total) {
      best_total = total;
      best_move = move;
    }
  }
  ++m_counts[best_move];
}

std::vector<int> Player::getStrategy() const {
  return m_counts;
}

std::vector<double> Player::getPercentages() const {
  const int moves_made = std::accumulate(m_counts.begin(), m_counts.end(), 0);
  std::vector<double> percentages;
  percentages.reserve(m_counts.size());
  for (const int count : m_counts) {
    percentages.push_back(100.0 * count / moves_made);
  }
  return percentages;
}

int Player::total_gain(std::size_t move, const std::vector<int>& replies) const {
  int total = 0;
  for (std::size_t reply = 0; reply < replies.size(); ++reply) {
    total += gain(move, reply) * replies[reply];
  }
  return total;
}
