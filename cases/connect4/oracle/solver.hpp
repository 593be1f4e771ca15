#pragma once

// The true scores of a position at any depth, up to the end of the game.

#include <array>
#include <cstdint>
#include <vector>

#include "oracle/position.hpp"

namespace connect4 {

using Scores = std::array<double, column_count>;
constexpr double win_score = 100;
constexpr double undecided_score = 50;
constexpr double loss_score = 0;
constexpr double full_column_score = -1;

/// Positions must be unfinished. What a Solver remembers holds at every depth, so one can serve
/// any number of questions; it is for one thread at a time.
class Solver {
public:
  /// The table takes 16 << table_bits bytes.
  explicit Solver(int table_bits);

  /// What the assignment's plain recursion gives at `plies` of lookahead.
  Scores scores(const Position& position, int plies);

  /// The best of those scores, for one ply or more.
  double outcome(const Position& position, int plies = cell_count);

  /// Positions searched so far.
  std::uint64_t nodes() const { return m_nodes; }

private:
  struct Entry {
    std::uint64_t key : 49;
    std::int64_t bound : 7;
    std::uint64_t is_lower : 1;
    std::uint64_t effort : 7;  ///< The logarithm of the nodes that it took
  };
  struct alignas(16) Bucket {
    Entry costliest;
    Entry latest;
  };
  enum class Answer { no, yes, unknown };

  bool reaches(const Position& position, int target);
  bool some_move_reaches(const Position& position, Bits moves, int target);
  Bucket& bucket_of(Bits key);
  Answer recall(Bits key, int target);
  void remember(Bits key, int target, bool reached, std::uint64_t nodes);

  int m_table_bits;
  std::vector<Bucket> m_table;
  std::uint64_t m_nodes = 0;
};

}  // namespace connect4
