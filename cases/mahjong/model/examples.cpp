#include "model/examples.hpp"

#include <algorithm>
#include <stdexcept>

#include "course/course_table.hpp"

namespace mahjong {
namespace {

using gradekit::Table;

template <class Parse>
auto parse_or_reject(const Table& entry, const char* key, const std::string& text, Parse parse) {
  try {
    return parse(text);
  } catch (const std::invalid_argument& error) {
    entry.reject(key, error.what());
  }
}

Hand read_hand(const Table& entry) {
  return parse_or_reject(entry, "hand", entry.text("hand"), course::parse_hand);
}

std::vector<Tile> read_tiles(const Table& entry, const char* key, const std::string& text) {
  return parse_or_reject(entry, key, text, course::parse_tiles);
}

Tile read_tile(const Table& entry, const char* key) {
  const std::vector<Tile> tiles = read_tiles(entry, key, entry.text(key));
  if (tiles.size() != 1) {
    entry.reject(key, "expected one tile, such as 5m");
  }
  return tiles.front();
}

template <class Question>
Question reject_if_impossible(const Table& entry, const Question& question) {
  if (const auto flaw = find_flaw(question)) {
    entry.reject("hand", *flaw);
  }
  return question;
}

void reject_if_wrong(const Table& entry, const char* key, const std::string& given,
                     const std::string& right) {
  if (given != right) {
    entry.reject(key, "by the rules, the answer is " + right);
  }
}

}  // namespace

Turn read_turn(const Table& entry) {
  Turn turn = reject_if_impossible(entry, Turn{read_hand(entry), entry.flag("fishing")});
  Kinds right = kong_kinds(turn.hand);
  if (right.empty()) {
    right = best_discards(count_kinds(turn.hand.concealed)).kinds;
  }
  reject_if_wrong(entry, "tiles", course::to_text(read_tiles(entry, "tiles", entry.text("tiles"))),
                  course::to_text(tiles_of(right)));
  return turn;
}

Offer read_offer(const Table& entry) {
  Offer offer = reject_if_impossible(
      entry, Offer{read_hand(entry), read_tile(entry, "discard"), entry.flag("in_turn") ? 1 : 0});
  reject_if_wrong(entry, "answer", entry.text("answer"),
                  selection_codes[legal_selections(offer).front()]);
  return offer;
}

Robbery read_robbery(const Table& entry) {
  Robbery robbery =
      reject_if_impossible(entry, Robbery{read_hand(entry), read_tile(entry, "tile")});
  reject_if_wrong(entry, "answer", entry.text("answer"),
                  rob_codes[completes(robbery.hand, robbery.tile) ? 1 : 0]);
  return robbery;
}

Deal read_deal(const Table& entry) {
  Deal deal{entry.text("name"), {}};
  std::vector<Tile> rest = course::shuffled_wall(0);
  const auto stack = [&](const char* key, const std::string& text) {
    const std::vector<Tile> tiles = read_tiles(entry, key, text);
    for (const Tile tile : tiles) {
      const auto found = std::ranges::find(rest, tile);
      if (found == rest.end()) {
        entry.reject(key, "there are only four of " + course::to_text(tile));
      }
      rest.erase(found);
      deal.wall.push_back(tile);
    }
    return tiles.size();
  };
  const std::vector<std::string> hands = entry.texts("hands");
  if (hands.size() != course::seat_count) {
    entry.reject("hands", "expected four hands");
  }
  for (const std::string& hand : hands) {
    if (stack("hands", hand) != course::tiles_dealt) {
      entry.reject("hands", hand + " is not 13 tiles");
    }
  }
  stack("draws", entry.text("draws", ""));
  deal.wall.insert(deal.wall.end(), rest.begin(), rest.end());
  return deal;
}

}  // namespace mahjong
