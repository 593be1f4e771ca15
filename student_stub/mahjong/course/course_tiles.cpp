#include "course_tiles.hpp"

#include <array>
#include <cstddef>
#include <stdexcept>

namespace course {
namespace {

using Counts = std::array<int, kind_count>;

constexpr int suit_size = 9;
constexpr int first_wind = 27;
constexpr int first_dragon = 31;
constexpr std::array<char, 4> suit_letters{'m', 'p', 's', 'z'};

Counts count_kinds(const std::vector<Tile>& tiles) {
  Counts counts{};
  for (const Tile tile : tiles) {
    ++counts[kind_of(tile)];
  }
  return counts;
}

/// The lowest tile left must start a pung, a chow or the one pair, so try each.
bool splits_into_sets(Counts counts, int kind, bool needs_pair) {
  while (kind < kind_count && counts[kind] == 0) {
    ++kind;
  }
  if (kind == kind_count) {
    return !needs_pair;
  }
  const auto without_alike = [&](int copies) {
    Counts rest = counts;
    rest[kind] -= copies;
    return rest;
  };
  if (counts[kind] >= 3 && splits_into_sets(without_alike(3), kind, needs_pair)) {
    return true;
  }
  if (needs_pair && counts[kind] >= 2 && splits_into_sets(without_alike(2), kind, false)) {
    return true;
  }
  const bool starts_chow = kind < first_wind && kind % suit_size + 2 < suit_size;
  if (!starts_chow || counts[kind + 1] == 0 || counts[kind + 2] == 0) {
    return false;
  }
  --counts[kind];
  --counts[kind + 1];
  --counts[kind + 2];
  return splits_into_sets(counts, kind, needs_pair);
}

Tile parse_tile(char digit, char letter) {
  for (int suit = 0; suit < static_cast<int>(suit_letters.size()); ++suit) {
    const int kind = suit * suit_size + (digit - '1');
    if (letter == suit_letters[suit] && digit != '0' && kind < kind_count) {
      return tile_of(kind);
    }
  }
  throw std::invalid_argument(std::string("there is no tile ") + digit + letter);
}

Meld parse_meld(const std::string& text) {
  const std::vector<Tile> tiles = parse_tiles(text);
  for (const Meld::Kind kind : {Meld::Kind::Chow, Meld::Kind::Pung, Meld::Kind::Kong}) {
    const bool possible =
        !tiles.empty() && (kind != Meld::Kind::Chow || tiles[0].suit < Suit::Winds);
    if (possible && tiles_of({kind, tiles[0]}) == tiles) {
      return {kind, tiles[0]};
    }
  }
  throw std::invalid_argument("[" + text + "] is not a chow, a pung or a kong");
}

}  // namespace

bool exists(Tile tile) {
  const int highest = tile.suit == Suit::Winds ? 4 : tile.suit == Suit::Dragons ? 3 : suit_size;
  return tile.suit >= Suit::Characters && tile.suit <= Suit::Dragons && tile.number >= 1 &&
         tile.number <= highest;
}

int kind_of(Tile tile) {
  const int first =
      tile.suit == Suit::Dragons ? first_dragon : static_cast<int>(tile.suit) * suit_size;
  return first + tile.number - 1;
}

Tile tile_of(int kind) {
  if (kind >= first_dragon) {
    return {Suit::Dragons, kind - first_dragon + 1};
  }
  return {static_cast<Suit>(kind / suit_size), kind % suit_size + 1};
}

std::vector<Tile> tiles_of(const Meld& meld) {
  const Tile first = meld.first;
  if (meld.kind == Meld::Kind::Chow) {
    return {first, {first.suit, first.number + 1}, {first.suit, first.number + 2}};
  }
  return std::vector<Tile>(meld.kind == Meld::Kind::Kong ? 4 : 3, first);
}

int count_concealed(const Hand& hand, Tile tile) {
  int count = 0;
  for (const Tile held : hand.concealed) {
    count += held == tile ? 1 : 0;
  }
  return count;
}

int count_all(const Hand& hand, Tile tile) {
  int count = count_concealed(hand, tile);
  for (const Meld& meld : hand.exposed) {
    for (const Tile shown : tiles_of(meld)) {
      count += shown == tile ? 1 : 0;
    }
  }
  return count;
}

bool has_exposed_pung(const Hand& hand, Tile tile) {
  for (const Meld& meld : hand.exposed) {
    if (meld.kind == Meld::Kind::Pung && meld.first == tile) {
      return true;
    }
  }
  return false;
}

bool has_won(const Hand& hand) {
  return hand.concealed.size() + 3 * hand.exposed.size() == 14 &&
         splits_into_sets(count_kinds(hand.concealed), 0, true);
}

bool wins_with(const Hand& hand, Tile extra) {
  if (!exists(extra) || hand.concealed.size() + 3 * hand.exposed.size() != 13) {
    return false;
  }
  Counts counts = count_kinds(hand.concealed);
  ++counts[kind_of(extra)];
  return splits_into_sets(counts, 0, true);
}

std::string to_text(Tile tile) {
  if (exists(tile)) {
    return to_text(std::vector<Tile>{tile});
  }
  if (tile == no_tile) {
    return "no tile";
  }
  return "a tile that does not exist (suit " + std::to_string(static_cast<int>(tile.suit)) +
         ", number " + std::to_string(tile.number) + ")";
}

std::string to_text(const std::vector<Tile>& tiles) {
  const Counts counts = count_kinds(tiles);
  std::string text;
  std::string digits;
  for (int kind = 0; kind < kind_count; ++kind) {
    digits.append(static_cast<std::size_t>(counts[kind]),
                  static_cast<char>('1' + kind % suit_size));
    const bool ends_suit = kind % suit_size == suit_size - 1 || kind == kind_count - 1;
    if (ends_suit && !digits.empty()) {
      text += digits + suit_letters[kind / suit_size];
      digits.clear();
    }
  }
  return text;
}

std::string to_text(const Hand& hand) {
  std::string text = to_text(hand.concealed);
  for (const Meld& meld : hand.exposed) {
    text += " [" + to_text(tiles_of(meld)) + "]";
  }
  return text;
}

std::vector<Tile> parse_tiles(const std::string& text) {
  std::vector<Tile> tiles;
  std::string digits;
  for (const char symbol : text) {
    if (symbol >= '0' && symbol <= '9') {
      digits += symbol;
    } else if (symbol != ' ') {
      if (digits.empty()) {
        throw std::invalid_argument(std::string("expected a digit before '") + symbol + "'");
      }
      for (const char digit : digits) {
        tiles.push_back(parse_tile(digit, symbol));
      }
      digits.clear();
    }
  }
  if (!digits.empty()) {
    throw std::invalid_argument("expected m, p, s or z after " + digits);
  }
  return tiles;
}

Hand parse_hand(const std::string& text) {
  Hand hand;
  std::string concealed = text;
  for (auto open = concealed.find('['); open != std::string::npos; open = concealed.find('[')) {
    const auto close = concealed.find(']', open);
    if (close == std::string::npos) {
      throw std::invalid_argument("a '[' is never closed");
    }
    hand.exposed.push_back(parse_meld(concealed.substr(open + 1, close - open - 1)));
    concealed.erase(open, close - open + 1);
  }
  hand.concealed = parse_tiles(concealed);
  return hand;
}

}  // namespace course
