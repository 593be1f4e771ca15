#include "ComputerOpponent.hpp"

// How a discard is chosen. The hand is sorted, and a tile's place in it is its id, so that two
// copies of a tile can be told apart. Every combination is listed as a set of ids. A tile in none
// of them is a single or a half single, and goes first. Failing those, combinations that share
// tiles are gathered into groups. Groups do not affect each other, so each is searched alone, and
// the discard is the tile whose loss costs its group the least.

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

namespace {

using Tiles = std::vector<Tile>;
/// Bit n stands for the tile with id n.
using IdSet = unsigned;

/// Combinations that are linked, directly or not, by the tiles that they share.
struct Group {
  IdSet tiles = 0;
  std::vector<IdSet> combinations;
};

IdSet only(int id) {
  return 1U << id;
}

int size_of(const Tiles& tiles) {
  return static_cast<int>(tiles.size());
}

bool is_ordinary(Tile tile) {
  return tile.suit != Suit::Winds && tile.suit != Suit::Dragons;
}

bool follows(Tile low, Tile high) {
  return is_ordinary(low) && low.suit == high.suit && low.number + 1 == high.number;
}

bool are_neighbours(Tile one, Tile other) {
  return is_ordinary(one) && one.suit == other.suit && std::abs(one.number - other.number) <= 2;
}

/// Every pair, pung and chow of a sorted hand. 2234 has the pair, and one chow for each 2.
std::vector<IdSet> list_combinations(const Tiles& tiles) {
  std::vector<IdSet> combinations;
  for (int a = 0; a < size_of(tiles); ++a) {
    for (int b = a + 1; b < size_of(tiles); ++b) {
      const bool pair = tiles[a] == tiles[b];
      if (pair) {
        combinations.push_back(only(a) | only(b));
      }
      for (int c = b + 1; c < size_of(tiles); ++c) {
        const bool pung = pair && tiles[b] == tiles[c];
        const bool chow = follows(tiles[a], tiles[b]) && follows(tiles[b], tiles[c]);
        if (pung || chow) {
          combinations.push_back(only(a) | only(b) | only(c));
        }
      }
    }
  }
  return combinations;
}

bool has_neighbour(const Tiles& tiles, int id) {
  for (int other = 0; other < size_of(tiles); ++other) {
    if (other != id && are_neighbours(tiles[id], tiles[other])) {
      return true;
    }
  }
  return false;
}

/// The ids of the tiles that are in no combination.
struct Singles {
  std::vector<int> unconditional;
  std::vector<int> half;
};

Singles find_singles(const Tiles& tiles, const std::vector<IdSet>& combinations) {
  IdSet combined = 0;
  for (const IdSet combination : combinations) {
    combined |= combination;
  }
  Singles singles;
  for (int id = 0; id < size_of(tiles); ++id) {
    if ((combined & only(id)) == 0) {
      (has_neighbour(tiles, id) ? singles.half : singles.unconditional).push_back(id);
    }
  }
  return singles;
}

std::vector<Group> split_into_groups(const std::vector<IdSet>& combinations) {
  std::vector<Group> groups;
  for (const IdSet combination : combinations) {
    const auto is_linked = [&](const Group& group) { return (group.tiles & combination) != 0; };
    Group merged{combination, {combination}};
    for (const Group& group : groups) {
      if (is_linked(group)) {
        merged.tiles |= group.tiles;
        merged.combinations.insert(merged.combinations.end(), group.combinations.begin(),
                                   group.combinations.end());
      }
    }
    std::erase_if(groups, is_linked);
    groups.push_back(std::move(merged));
  }
  return groups;
}

/// The most of the `free` tiles that one arrangement covers. Depth first: the lowest free tile
/// either stays uncovered, or joins one of the combinations that still fit.
int most_covered(const Group& group, IdSet free) {
  if (free == 0) {
    return 0;
  }
  const IdSet lowest = only(std::countr_zero(free));
  int most = most_covered(group, free & ~lowest);
  for (const IdSet combination : group.combinations) {
    if ((combination & lowest) != 0 && (combination & ~free) == 0) {
      most = std::max(most, std::popcount(combination) + most_covered(group, free & ~combination));
    }
  }
  return most;
}

/// The id of a tile whose loss uncovers the fewest others.
int find_conditional_single(const std::vector<Group>& groups) {
  int choice = 0;
  int least_loss = std::numeric_limits<int>::max();
  for (const Group& group : groups) {
    const int covered = most_covered(group, group.tiles);
    for (IdSet untried = group.tiles; untried != 0; untried &= untried - 1) {
      const int id = std::countr_zero(untried);
      const int loss = covered - most_covered(group, group.tiles & ~only(id));
      if (loss < least_loss) {
        least_loss = loss;
        choice = id;
      }
    }
  }
  return choice;
}

Tile choose_discard(Tiles tiles) {
  std::sort(tiles.begin(), tiles.end());
  const std::vector<IdSet> combinations = list_combinations(tiles);
  const Singles singles = find_singles(tiles, combinations);
  if (!singles.unconditional.empty()) {
    return tiles[singles.unconditional.front()];
  }
  if (!singles.half.empty()) {
    return tiles[singles.half.front()];
  }
  return tiles[find_conditional_single(split_into_groups(combinations))];
}

}  // namespace

ComputerOpponent::ComputerOpponent(std::string name, int score, int playerId)
    : Player(std::move(name), score, playerId) {}

int ComputerOpponent::getDiscard(bool playerFishing, Moves& currentMove) {
  if (const auto kong = findKong()) {
    currentMove.tile = *kong;
    return playerFishing ? DECLARED_KONG : EITHER_MOVE;
  }
  if (const auto fourth = findPung2Kong()) {
    currentMove.tile = *fourth;
    return playerFishing ? EXTEND_PUNG : EITHER_MOVE;
  }
  const Tile discard = choose_discard(concealedHand());
  if (held(discard) == 0) {
    throw std::logic_error("chose a discard that is not in the hand");
  }
  currentMove.tile = discard;
  return DISCARD;
}

int ComputerOpponent::getPlayerSelection(Tile lastDiscard, int next) {
  if (checkMahjong(lastDiscard)) {
    return MAHJONG;
  }
  if (checkKong(lastDiscard)) {
    return KONG;
  }
  if (held(lastDiscard) >= 2) {
    return PUNG;
  }
  if (next == 0) {
    return NO_MOVE;
  }
  if (can_chow(lastDiscard, 1, 2)) {
    return CHOW2UP;
  }
  if (can_chow(lastDiscard, -1, -2)) {
    return CHOW2DOWN;
  }
  return can_chow(lastDiscard, -1, 1) ? CHOW2SIDES : PICKUP;
}

int ComputerOpponent::determineCanRob(Tile selectedTile) {
  return checkMahjong(selectedTile) ? ROBBED_KONG : WONT_ROB;
}

int ComputerOpponent::held(Tile tile) const {
  return static_cast<int>(std::count(concealedHand().begin(), concealedHand().end(), tile));
}

bool ComputerOpponent::can_chow(Tile discard, int first_offset, int second_offset) const {
  // No tile has the number 0 or 10, so the ends of a suit need no test.
  const auto holds = [&](int offset) { return held({discard.suit, discard.number + offset}) > 0; };
  return is_ordinary(discard) && holds(first_offset) && holds(second_offset);
}
