#include "course_table.hpp"

#include <cstddef>
#include <string>
#include <utility>

#include "course_tiles.hpp"

namespace course {
namespace {

using Kind = Event::Kind;

/// The meld that a selection from CHOW2SIDES to KONG makes of a discard.
Meld claimed_meld(int selection, Tile discard) {
  if (selection >= Player::PUNG) {
    return {selection == Player::KONG ? Meld::Kind::Kong : Meld::Kind::Pung, discard};
  }
  const int below = selection == Player::CHOW2UP ? 0 : selection == Player::CHOW2SIDES ? 1 : 2;
  return {Meld::Kind::Chow, {discard.suit, discard.number - below}};
}

/// Takes one copy of `tile` from the concealed tiles, if there is one.
bool take(Hand& hand, Tile tile) {
  for (auto held = hand.concealed.begin(); held != hand.concealed.end(); ++held) {
    if (*held == tile) {
      hand.concealed.erase(held);
      return true;
    }
  }
  return false;
}

/// Lays the meld face up. Returns false, leaving the hand spoilt, if it lacks the tiles.
bool expose(Hand& hand, const Meld& meld) {
  for (const Tile tile : tiles_of(meld)) {
    if (!take(hand, tile)) {
      return false;
    }
  }
  hand.exposed.push_back(meld);
  return true;
}

bool may_select(Hand hand, Tile discard, bool in_turn, int selection) {
  if (selection < Player::NO_MOVE || selection > Player::MAHJONG) {
    return false;
  }
  if (selection <= Player::PICKUP) {
    return in_turn == (selection == Player::PICKUP);
  }
  if (selection == Player::MAHJONG) {
    return wins_with(hand, discard);
  }
  if (selection < Player::PUNG && (!in_turn || discard.suit >= Suit::Winds)) {
    return false;
  }
  hand.concealed.push_back(discard);
  return expose(hand, claimed_meld(selection, discard));
}

class Table {
public:
  Table(const std::array<Player*, seat_count>& players, const std::vector<Tile>& wall,
        Spectator& spectator)
      : m_players(players), m_wall(wall), m_back(wall.size()), m_spectator(spectator) {}

  std::optional<int> play() {
    deal();
    bool goes_on = draw(Kind::draw);
    while (goes_on && !has_won(hand(m_turn))) {
      goes_on = take_turn();
    }
    if (!goes_on) {
      return std::nullopt;
    }
    for (int seat = 0; seat < seat_count; ++seat) {
      Dealer::pay(*m_players[seat], seat == m_turn ? seat_count - 1 : -1);
    }
    announce(Kind::win, no_tile);
    return m_turn;
  }

private:
  // Each step that returns bool ends with m_turn holding a new tile, or else says that the wall
  // has run out.

  Hand& hand(int seat) { return Dealer::hand(*m_players[seat]); }
  int seat_after(int steps) const { return (m_turn + steps) % seat_count; }
  void announce(Kind kind, Tile tile) { m_spectator.see({kind, m_turn, tile}); }

  [[noreturn]] void refuse(int seat, const std::string& move) {
    throw IllegalMove(m_players[seat]->getName() + " holds " + to_text(hand(seat)) + ", and " +
                      move);
  }

  void deal() {
    for (int seat = 0; seat < seat_count; ++seat) {
      hand(seat) = {};
      for (int dealt = 0; dealt < tiles_dealt; ++dealt) {
        hand(seat).concealed.push_back(m_wall.at(m_front++));
      }
      m_spectator.see({Kind::deal, seat, no_tile});
    }
  }

  bool draw(Kind kind) {
    if (m_front == m_back) {
      return false;
    }
    const Tile tile = kind == Kind::replacement ? m_wall[--m_back] : m_wall[m_front++];
    hand(m_turn).concealed.push_back(tile);
    announce(kind, tile);
    return true;
  }

  bool another_is_fishing() const {
    for (int steps = 1; steps < seat_count; ++steps) {
      if (m_players[seat_after(steps)]->checkFishing()) {
        return true;
      }
    }
    return false;
  }

  bool take_turn() {
    Player& player = *m_players[m_turn];
    const bool fishing = another_is_fishing();
    Moves move{no_tile};
    const int code = player.getDiscard(fishing, move);

    const int held = count_concealed(hand(m_turn), move.tile);
    const bool reveals = held == copies_of_a_kind;
    const bool extends = held > 0 && has_exposed_pung(hand(m_turn), move.tile);
    const auto answer = [&] {
      return "getDiscard returned " + std::to_string(code) + " with " + to_text(move.tile);
    };
    if (held == 0) {
      refuse(m_turn, answer() + ": it must name a concealed tile");
    }
    if (!reveals && !extends && (player.findKong() || player.findPung2Kong())) {
      refuse(m_turn, answer() + ": it must make its kong");
    }
    const int kong_code = reveals ? Player::DECLARED_KONG : Player::EXTEND_PUNG;
    const int right_code = !reveals && !extends ? Player::DISCARD
                           : fishing            ? kong_code
                                                : Player::EITHER_MOVE;
    if (code != right_code) {
      refuse(m_turn, answer() + ": the code for that move is " + std::to_string(right_code));
    }
    if (reveals) {
      return reveal_kong(move.tile);
    }
    return extends ? extend_pung(move.tile) : discard(move.tile);
  }

  bool reveal_kong(Tile tile) {
    expose(hand(m_turn), {Meld::Kind::Kong, tile});
    announce(Kind::reveal_kong, tile);
    return draw(Kind::replacement);
  }

  bool extend_pung(Tile tile) {
    take(hand(m_turn), tile);
    set_meld(tile, Meld::Kind::Pung, Meld::Kind::Kong);
    announce(Kind::extend_pung, tile);
    for (int steps = 1; steps < seat_count; ++steps) {
      const int seat = seat_after(steps);
      if (robs(seat, tile)) {
        set_meld(tile, Meld::Kind::Kong, Meld::Kind::Pung);
        m_turn = seat;
        hand(seat).concealed.push_back(tile);
        announce(Kind::rob_kong, tile);
        return true;
      }
    }
    return draw(Kind::replacement);
  }

  void set_meld(Tile tile, Meld::Kind from, Meld::Kind to) {
    for (Meld& meld : hand(m_turn).exposed) {
      if (meld.kind == from && meld.first == tile) {
        meld.kind = to;
      }
    }
  }

  bool robs(int seat, Tile tile) {
    const int code = m_players[seat]->determineCanRob(tile);
    if (code != Player::WONT_ROB && (code != Player::ROBBED_KONG || !wins_with(hand(seat), tile))) {
      refuse(seat, "determineCanRob returned " + std::to_string(code) + " for " + to_text(tile) +
                       ", which is not legal");
    }
    return code == Player::ROBBED_KONG;
  }

  bool discard(Tile tile) {
    take(hand(m_turn), tile);
    announce(Kind::discard, tile);
    int highest = Player::NO_MOVE;
    int claimant = m_turn;
    for (int steps = 1; steps < seat_count; ++steps) {
      const int seat = seat_after(steps);
      const bool in_turn = steps == 1;
      const int selection = m_players[seat]->getPlayerSelection(tile, in_turn ? 1 : 0);
      if (!may_select(hand(seat), tile, in_turn, selection)) {
        refuse(seat, "getPlayerSelection returned " + std::to_string(selection) + " for " +
                         to_text(tile) + (in_turn ? " in turn" : " out of turn") +
                         ", which is not legal");
      }
      if (selection > highest) {
        highest = selection;
        claimant = seat;
      }
    }
    m_turn = claimant;
    return highest == Player::PICKUP ? draw(Kind::draw) : claim(highest, tile);
  }

  bool claim(int selection, Tile tile) {
    hand(m_turn).concealed.push_back(tile);
    if (selection == Player::MAHJONG) {
      announce(Kind::claim_win, tile);
      return true;
    }
    expose(hand(m_turn), claimed_meld(selection, tile));
    if (selection == Player::KONG) {
      announce(Kind::claim_kong, tile);
      return draw(Kind::replacement);
    }
    announce(selection == Player::PUNG ? Kind::claim_pung : Kind::claim_chow, tile);
    return true;
  }

  std::array<Player*, seat_count> m_players;
  const std::vector<Tile>& m_wall;
  std::size_t m_front = 0;
  std::size_t m_back;
  Spectator& m_spectator;
  int m_turn = 0;
};

}  // namespace

std::vector<Tile> shuffled_wall(std::uint64_t seed) {
  std::vector<Tile> wall;
  std::uint64_t state = seed;
  for (int placed = 0; placed < kind_count * copies_of_a_kind; ++placed) {
    // Knuth's linear congruential generator: std::shuffle differs between standard libraries.
    state = state * 6364136223846793005U + 1442695040888963407U;
    wall.push_back(tile_of(placed / copies_of_a_kind));
    std::swap(wall.back(), wall[(state >> 33U) % wall.size()]);
  }
  return wall;
}

std::optional<int> play_hand(const std::array<Player*, seat_count>& players,
                             const std::vector<Tile>& wall, Spectator& spectator) {
  return Table(players, wall, spectator).play();
}

}  // namespace course
