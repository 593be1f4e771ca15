#include "oracle/oracle.hpp"

#include <algorithm>

namespace mahjong {
namespace {

/// The count of the kind `offset` places away in the same ordinary suit, or 0 if there is none.
int count_at(const Counts& counts, int kind, int offset) {
  const int place = kind % suit_size + offset;
  return kind < first_honour && place >= 0 && place < suit_size ? counts[kind + offset] : 0;
}

bool holds_both(const Counts& counts, int kind, int first_offset, int second_offset) {
  return count_at(counts, kind, first_offset) > 0 && count_at(counts, kind, second_offset) > 0;
}

void remove_chows(Counts& counts, int kind, int chows) {
  counts[kind] -= chows;
  counts[kind + 1] -= chows;
  counts[kind + 2] -= chows;
}

// Three equal chows are also three pungs, so what pungs leave of a kind must start chows.
bool is_all_sets(Counts counts) {
  for (int kind = 0; kind < course::kind_count; ++kind) {
    const int chows = counts[kind] % 3;
    if (chows > 0) {
      if (count_at(counts, kind, 1) < chows || count_at(counts, kind, 2) < chows) {
        return false;
      }
      remove_chows(counts, kind, chows);
    }
  }
  return true;
}

// Once it is settled how many chows start at a kind, its other copies are a pair, a pung or two
// pairs, unless there is just one.
int uncovered_between(Counts& counts, int kind, int end) {
  if (kind == end) {
    return 0;
  }
  int fewest = (counts[kind] == 1 ? 1 : 0) + uncovered_between(counts, kind + 1, end);
  if (counts[kind] > 0 && holds_both(counts, kind, 1, 2)) {
    remove_chows(counts, kind, 1);
    fewest = std::min(fewest, uncovered_between(counts, kind, end));
    remove_chows(counts, kind, -1);
  }
  return fewest;
}

}  // namespace

Counts count_kinds(const std::vector<Tile>& tiles) {
  Counts counts{};
  for (const Tile tile : tiles) {
    ++counts[course::kind_of(tile)];
  }
  return counts;
}

Counts count_with_exposed(const Hand& hand) {
  Counts counts = count_kinds(hand.concealed);
  for (const Meld& meld : hand.exposed) {
    for (const Tile tile : course::tiles_of(meld)) {
      ++counts[course::kind_of(tile)];
    }
  }
  return counts;
}

std::vector<Tile> tiles_of(const Kinds& kinds) {
  std::vector<Tile> tiles(kinds.size());
  std::ranges::transform(kinds, tiles.begin(), course::tile_of);
  return tiles;
}

bool starts_chow(int kind) {
  return kind >= 0 && kind < first_honour && kind % suit_size + 2 < suit_size;
}

bool is_complete(const Counts& counts) {
  for (int pair = 0; pair < course::kind_count; ++pair) {
    if (counts[pair] >= 2) {
      Counts rest = counts;
      rest[pair] -= 2;
      if (is_all_sets(rest)) {
        return true;
      }
    }
  }
  return false;
}

bool completes(const Hand& hand, Tile extra) {
  Counts counts = count_kinds(hand.concealed);
  ++counts[course::kind_of(extra)];
  return is_complete(counts);
}

int fewest_uncovered(Counts counts) {
  int total = 0;
  for (int first = 0; first < course::kind_count; first += suit_size) {
    total += uncovered_between(counts, first, std::min(first + suit_size, course::kind_count));
  }
  return total;
}

int fewest_uncovered_without(Counts counts, int kind) {
  --counts[kind];
  return fewest_uncovered(counts);
}

std::vector<Kinds> best_arrangement(Counts counts) {
  std::vector<Kinds> parts;
  for (int kind = 0; kind < course::kind_count; ++kind) {
    while (counts[kind] > 0 && holds_both(counts, kind, 1, 2)) {
      Counts rest = counts;
      remove_chows(rest, kind, 1);
      if (fewest_uncovered(rest) > fewest_uncovered(counts)) {
        break;
      }
      counts = rest;
      parts.push_back({kind, kind + 1, kind + 2});
    }
    if (counts[kind] > 0) {
      parts.emplace_back(counts[kind], kind);
      counts[kind] = 0;
    }
  }
  return parts;
}

bool is_in_chow(const Counts& counts, int kind) {
  return holds_both(counts, kind, -2, -1) || holds_both(counts, kind, -1, 1) ||
         holds_both(counts, kind, 1, 2);
}

int neighbour_distance(const Counts& counts, int kind) {
  for (const int distance : {1, 2}) {
    if (count_at(counts, kind, -distance) + count_at(counts, kind, distance) > 0) {
      return distance;
    }
  }
  return 3;
}

int rule_of(const Counts& counts, int kind) {
  if (counts[kind] >= 2 || is_in_chow(counts, kind)) {
    return 3;
  }
  return neighbour_distance(counts, kind) <= 2 ? 2 : 1;
}

BestDiscards best_discards(const Counts& counts) {
  std::array<Kinds, 4> by_rule;
  for (int kind = 0; kind < course::kind_count; ++kind) {
    if (counts[kind] > 0) {
      by_rule[rule_of(counts, kind)].push_back(kind);
    }
  }
  for (const int rule : {1, 2}) {
    if (!by_rule[rule].empty()) {
      return {rule, by_rule[rule]};
    }
  }
  BestDiscards best{3, {}};
  int fewest = 0;
  for (const int kind : by_rule[3]) {
    const int uncovered = fewest_uncovered_without(counts, kind);
    if (best.kinds.empty() || uncovered < fewest) {
      fewest = uncovered;
      best.kinds = {kind};
    } else if (uncovered == fewest) {
      best.kinds.push_back(kind);
    }
  }
  return best;
}

Kinds kong_kinds(const Hand& hand) {
  Counts counts = count_kinds(hand.concealed);
  for (const Meld& meld : hand.exposed) {
    counts[course::kind_of(meld.first)] += meld.kind == Meld::Kind::Pung ? 3 : 0;
  }
  Kinds kinds;
  for (int kind = 0; kind < course::kind_count; ++kind) {
    if (counts[kind] == 4) {
      kinds.push_back(kind);
    }
  }
  return kinds;
}

int code_for(const Hand& hand, Tile tile, bool someone_fishing) {
  if (std::ranges::count(kong_kinds(hand), course::kind_of(tile)) == 0) {
    return Player::DISCARD;
  }
  if (!someone_fishing) {
    return Player::EITHER_MOVE;
  }
  return std::ranges::count(hand.concealed, tile) == 4 ? Player::DECLARED_KONG
                                                       : Player::EXTEND_PUNG;
}

std::vector<int> legal_selections(const Hand& hand, Tile discard, bool in_turn) {
  const Counts counts = count_kinds(hand.concealed);
  const int kind = course::kind_of(discard);
  std::vector<int> legal;
  const auto allow = [&](int selection, bool condition) {
    if (condition) {
      legal.push_back(selection);
    }
  };
  allow(Player::MAHJONG, completes(hand, discard));
  allow(Player::KONG, counts[kind] >= 3);
  allow(Player::PUNG, counts[kind] >= 2);
  allow(Player::CHOW2UP, in_turn && holds_both(counts, kind, 1, 2));
  allow(Player::CHOW2DOWN, in_turn && holds_both(counts, kind, -1, -2));
  allow(Player::CHOW2SIDES, in_turn && holds_both(counts, kind, -1, 1));
  legal.push_back(in_turn ? Player::PICKUP : Player::NO_MOVE);
  return legal;
}

}  // namespace mahjong
