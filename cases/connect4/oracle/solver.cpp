// The value of a position is 0 for a draw, 43 - m if the side to move wins with the game's m-th
// checker, and the negative of that if it loses. "Wins within n ply" is then "has a value of at
// least so much", which alpha-beta with a null window answers, and a bound found at one depth
// serves at all others.
#include "oracle/solver.hpp"

#include <algorithm>

namespace connect4 {
namespace {

constexpr Bits odd_rows = bottom_row * 0b010101;  // counting from one, at the bottom
constexpr std::array centre_first = {3, 2, 4, 1, 5, 0, 6};

/// Later than this, a search seldom meets both a position and its mirror image.
constexpr int last_mirrored_move = 12;

constexpr int value_of_win_at(int move) {
  return std::max(0, cell_count + 1 - move);
}

Bits table_key(const Position& position) {
  const Bits key = position.key();
  if (position.played > last_mirrored_move) {
    return key;
  }
  Bits mirrored = 0;
  for (int col = 0; col < column_count; ++col) {
    mirrored = mirrored << column_stride | (key >> col * column_stride & 0b1111111);
  }
  return std::min(key, mirrored);
}

/// Every cell that lies above one of `cells`.
Bits above(Bits cells) {
  const Bits fenced = cells | bottom_row << row_count;
  return all_cells & ~(fenced ^ (fenced - bottom_row));
}

/// The moves after which the opponent cannot win at once.
Bits safe_moves(const Position& position) {
  const Bits threats = completions(position.waiter()) & position.empty();
  const Bits forced = threats & position.playable();
  if ((forced & (forced - 1)) != 0) {
    return 0;
  }
  return (forced != 0 ? forced : position.playable()) & ~(threats >> 1);
}

/// A bound on the value for X to move, with no search. O can answer each move on an odd row by
/// playing on top of it, and each move on an even row by taking another such cell, since they come
/// in pairs. X then gets nothing beyond the odd rows and the cells that are playable now.
int ceiling_for_x(const Position& position) {
  const Bits for_x = position.empty() & (odd_rows | position.playable());
  const Bits for_o = position.empty() & ~for_x;
  const Bits o_wins_at = completions(position.waiter()) & for_o;
  if (has_four(position.mover | (for_x & ~above(o_wins_at)))) {
    return cell_count;
  }
  return has_four(position.waiter() | for_o) ? -1 : 0;
}

/// Threats make a move promising, above all those on the rows that the mover gets in the end.
int promise(const Position& position, Bits cell, Bits out_of_reach) {
  const Bits threats = completions(position.mover | cell) & position.empty() & ~out_of_reach;
  const Bits own_rows = position.played % 2 == 0 ? odd_rows : ~odd_rows;
  const bool spoils_a_threat = (threats & cell << 1 & completions(position.mover)) != 0;
  return spoils_a_threat ? -1 : 2 * std::popcount(threats) + std::popcount(threats & own_rows);
}

}  // namespace

Solver::Solver(int table_bits) : m_table_bits(table_bits), m_table(std::size_t{1} << table_bits) {}

Scores Solver::scores(const Position& position, int plies) {
  Scores scores{};
  for (int col = 0; col < column_count; ++col) {
    const Position next = position.with_move(col);
    if (!position.allows(col)) {
      scores[col] = full_column_score;
    } else if (plies >= 1 && next.is_won()) {
      scores[col] = win_score;
    } else if (plies <= 1 || next.is_over()) {
      scores[col] = undecided_score;
    } else {
      scores[col] = win_score - outcome(next, plies - 1);
    }
  }
  return scores;
}

double Solver::outcome(const Position& position, int plies) {
  if (position.winning_moves() != 0) {
    return win_score;
  }
  const int slowest_win =
      value_of_win_at(position.played + std::min(plies, cell_count - position.played));
  if (reaches(position, slowest_win)) {
    return win_score;
  }
  return reaches(position, 1 - slowest_win) ? undecided_score : loss_score;
}

/// Whether the value is at least `target`. The side to move must have no win at once.
bool Solver::reaches(const Position& position, int target) {
  ++m_nodes;
  const Bits moves = safe_moves(position);
  if (moves == 0) {
    return -value_of_win_at(position.played + 2) >= target;
  }
  if (-value_of_win_at(position.played + 4) >= target) {
    return true;
  }
  if (value_of_win_at(position.played + 3) < target) {
    return false;
  }
  if (std::has_single_bit(moves)) {
    return !reaches(position.with_cell(moves), 1 - target);
  }
  if (position.played % 2 == 0 && ceiling_for_x(position) < target) {
    return false;
  }
  const Bits key = table_key(position);
  if (const Answer known = recall(key, target); known != Answer::unknown) {
    return known == Answer::yes;
  }
  const std::uint64_t nodes_before = m_nodes;
  const bool reached = some_move_reaches(position, moves, target);
  remember(key, target, reached, m_nodes - nodes_before);
  return reached;
}

bool Solver::some_move_reaches(const Position& position, Bits moves, int target) {
  struct Candidate {
    Bits cell;
    Bits key;
    int promise;
  };
  std::array<Candidate, column_count> candidates;
  int count = 0;
  const Bits out_of_reach = completions(position.waiter()) << 1 & position.empty() << 1;
  for (const int col : centre_first) {
    const Bits cell = moves & column_bits(col);
    if (cell == 0) {
      continue;
    }
    const Position next = position.with_cell(cell);
    if (next.played % 2 == 0 && -ceiling_for_x(next) >= target) {
      return true;
    }
    const Bits key = table_key(next);
    __builtin_prefetch(&bucket_of(key));
    const Candidate candidate{cell, key, promise(position, cell, out_of_reach)};
    int place = count++;
    for (; place > 0 && candidates[place - 1].promise < candidate.promise; --place) {
      candidates[place] = candidates[place - 1];
    }
    candidates[place] = candidate;
  }
  // A move that is already known to do saves searching those ahead of it.
  const auto end = candidates.begin() + count;
  return std::any_of(
             candidates.begin(), end,
             [&](const Candidate& move) { return recall(move.key, 1 - target) == Answer::no; }) ||
         std::any_of(candidates.begin(), end, [&](const Candidate& move) {
           return !reaches(position.with_cell(move.cell), 1 - target);
         });
}

Solver::Bucket& Solver::bucket_of(Bits key) {
  constexpr Bits golden_ratio = 0x9e3779b97f4a7c15;
  return m_table[key * golden_ratio >> (64 - m_table_bits)];
}

Solver::Answer Solver::recall(Bits key, int target) {
  const Bucket& bucket = bucket_of(key);
  for (const Entry entry : {bucket.costliest, bucket.latest}) {
    if (entry.key == key && (entry.is_lower ? entry.bound >= target : entry.bound < target)) {
      return entry.is_lower ? Answer::yes : Answer::no;
    }
  }
  return Answer::unknown;
}

void Solver::remember(Bits key, int target, bool reached, std::uint64_t nodes) {
  Bucket& bucket = bucket_of(key);
  const Entry entry{key, reached ? target : target - 1, reached,
                    static_cast<std::uint64_t>(std::bit_width(nodes))};
  if (entry.effort >= bucket.costliest.effort) {
    bucket.latest = bucket.costliest;
    bucket.costliest = entry;
  } else {
    bucket.latest = entry;
  }
}

}  // namespace connect4
