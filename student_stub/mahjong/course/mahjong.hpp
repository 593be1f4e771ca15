#pragma once

// The course's half of a Mahjong opponent: the tiles, and the class that yours derives from.

#include <compare>
#include <optional>
#include <string>
#include <vector>

/// The first three suits are ordinary: only they form chows.
enum class Suit { Characters, Circles, Bamboo, Winds, Dragons };

struct Tile {
  Suit suit;
  int number;  ///< 1-9; winds 1-4; dragons 1-3

  /// By suit, then by number. This gives == and < too.
  friend auto operator<=>(const Tile&, const Tile&) = default;  // NOLINT(modernize-use-nullptr)
};

/// A set that lies face up on the table.
struct Meld {
  enum class Kind { Chow, Pung, Kong };
  Kind kind;
  Tile first;  ///< The lowest tile of a chow, or any tile of a pung or kong
};

/// Where getDiscard puts its choice.
struct Moves {
  Tile tile;
};

namespace course {

struct Hand {
  std::vector<Tile> concealed;
  std::vector<Meld> exposed;
};

struct PlayerState {
  std::string name;
  int score;
  int id;
  Hand hand;
};

class Dealer;

}  // namespace course

/// A player only decides. The table moves the tiles.
class Player {
public:
  // What getDiscard returns.
  static constexpr int DISCARD = 0;
  static constexpr int EITHER_MOVE = 1;
  static constexpr int DECLARED_KONG = 2;
  static constexpr int EXTEND_PUNG = 3;

  // What getPlayerSelection returns. A higher move beats a lower one.
  static constexpr int NO_MOVE = 0;
  static constexpr int PICKUP = 1;
  static constexpr int CHOW2SIDES = 2;
  static constexpr int CHOW2DOWN = 3;
  static constexpr int CHOW2UP = 4;
  static constexpr int PUNG = 5;
  static constexpr int KONG = 6;
  static constexpr int MAHJONG = 7;

  // What determineCanRob returns.
  static constexpr int WONT_ROB = 0;
  static constexpr int ROBBED_KONG = 1;

  /// `playerId` is the seat, 0 to 3.
  Player(std::string name, int score, int playerId);
  Player(const Player&) = default;
  Player& operator=(const Player&) = default;
  virtual ~Player();

  /// Puts the tile to discard, or to make a kong with, in `currentMove`, and says which it is.
  /// This version names no tile and returns no valid code.
  virtual int getDiscard(bool playerFishing, Moves& currentMove);
  /// The highest legal move with another player's discard. `next` is non-zero on this player's
  /// turn. This version never claims.
  virtual int getPlayerSelection(Tile lastDiscard, int next);
  /// Whether to win with the tile that another player adds to a pung. This version never does.
  virtual int determineCanRob(Tile selectedTile);

  /// In no particular order.
  const std::vector<Tile>& concealedHand() const;
  const std::vector<Meld>& exposedMelds() const;

  /// Would this tile win the hand?
  bool checkMahjong(Tile extra) const;
  /// Would some tile win the hand? A fifth copy of a tile does not exist, and does not count.
  bool checkFishing() const;
  /// Are three of this tile concealed?
  bool checkKong(Tile discard) const;
  /// A tile of which four are concealed.
  std::optional<Tile> findKong() const;
  /// A concealed tile that extends an exposed pung.
  std::optional<Tile> findPung2Kong() const;

  const std::string& getName() const;
  int getId() const;
  int getScore() const;

private:
  friend class course::Dealer;
  course::PlayerState m_state;
};

namespace course {

/// How the table, or a test of your own, changes a player.
class Dealer {
public:
  static Hand& hand(Player& player);
  static void give(Player& player, const Hand& hand);
  static void pay(Player& player, int points);
};

}  // namespace course
