#include <gtest/gtest.h>

#include <map>
#include <set>

#include "ComputerOpponent.hpp"
#include "course/course_table.hpp"
#include "harness/tests/support/shell.hpp"
#include "model/examples.hpp"

namespace mahjong {
namespace {

using course::Event;
using Kind = Event::Kind;

struct Game : course::Spectator {
  std::array<ComputerOpponent, 4> opponents{
      {{"East", 0, 0}, {"South", 0, 1}, {"West", 0, 2}, {"North", 0, 3}}};
  std::array<Player*, 4> players{&opponents[0], &opponents[1], &opponents[2], &opponents[3]};
  std::vector<Event> events;

  void see(const Event& event) override { events.push_back(event); }
  std::optional<int> play(const std::vector<Tile>& wall) {
    return course::play_hand(players, wall, *this);
  }

  /// The seat and tile of the first such event, and the kind of the one after it.
  std::pair<std::string, Kind> first(Kind kind) const {
    for (std::size_t at = 0; at + 1 < events.size(); ++at) {
      if (events[at].kind == kind) {
        return {players[events[at].seat]->getName() + " " + course::to_text(events[at].tile),
                events[at + 1].kind};
      }
    }
    return {"never", Kind::deal};
  }
};

std::pair<std::string, Kind> then(const char* who_and_tile, Kind next) {
  return {who_and_tile, next};
}

std::vector<Tile> example_wall(std::size_t index) {
  const auto path = gradekit::source_folder() / "cases/mahjong/examples.toml";
  const auto examples = gradekit::Table::parse(gradekit::read_file(path), "examples.toml");
  return read_deal(examples.tables("deal").at(index)).wall;
}

/// East draws a tile to its pair of 9s, and must then discard its lone 5m.
std::vector<Tile> wall_against(const std::string& other_hands) {
  const std::string toml =
      "name = 'x'\ndraws = '9s'\nhands = ['5m111999p1199s11z', " + other_hands + "]";
  return read_deal(gradekit::Table::parse(toml, "deal")).wall;
}

TEST(Table, LetsAKongBeRobbed) {
  Game game;
  EXPECT_EQ(game.play(example_wall(0)), 2);
  EXPECT_EQ(game.first(Kind::extend_pung), then("South 5m", Kind::rob_kong));
  EXPECT_EQ(game.first(Kind::rob_kong), then("West 5m", Kind::win));
  EXPECT_EQ(game.players[1]->exposedMelds().at(0).kind, Meld::Kind::Pung);
  EXPECT_EQ(game.players[2]->getScore(), 3);
  EXPECT_EQ(game.players[1]->getScore(), -1);
}

TEST(Table, ReplacesATileAfterEachKongFromTheBackOfTheWall) {
  Game game;
  const std::vector<Tile> wall = example_wall(1);
  game.play(wall);
  EXPECT_EQ(game.first(Kind::reveal_kong), then("East 1m", Kind::replacement));
  EXPECT_EQ(game.first(Kind::replacement).first, "East " + course::to_text(wall.back()));
  EXPECT_EQ(game.first(Kind::claim_kong), then("West 7z", Kind::replacement));
}

TEST(Table, GivesADiscardToTheHighestClaimAndThenTheNearest) {
  const std::string chows = "'34m258p258s23456z', ";
  Game pung;
  pung.play(wall_against(chows + "'19m367p367s23467z', '55m4678p47s23457z'"));
  EXPECT_EQ(pung.events.at(6).kind, Kind::claim_pung);
  EXPECT_EQ(pung.events.at(6).seat, 3);

  Game two_wins;
  EXPECT_EQ(two_wins.play(wall_against(chows + "'46m234567p345s77z', '67m234567p678s66z'")), 2);
}

TEST(Table, LosesNoTileAndReachesEveryEvent) {
  std::set<Kind> kinds;
  for (int seed = 0; seed < 300; ++seed) {
    Game game;
    const std::optional<int> winner = game.play(course::shuffled_wall(seed));
    std::map<Kind, int> times;
    for (const Event& event : game.events) {
      kinds.insert(event.kind);
      ++times[event.kind];
    }
    int held = 0;
    for (int seat = 0; seat < course::seat_count; ++seat) {
      const Hand& hand = course::Dealer::hand(*game.players[seat]);
      EXPECT_EQ(is_complete(count_kinds(hand.concealed)), winner == seat) << seed;
      for (int kind = 0; kind < course::kind_count; ++kind) {
        held += course::count_all(hand, course::tile_of(kind));
      }
    }
    const int claimed = times[Kind::claim_chow] + times[Kind::claim_pung] +
                        times[Kind::claim_kong] + times[Kind::claim_win];
    const int drawn = 52 + times[Kind::draw] + times[Kind::replacement];
    EXPECT_EQ(held + times[Kind::discard] - claimed, drawn) << seed;
    EXPECT_TRUE(winner || drawn == 136) << seed;
  }
  kinds.insert(Kind::rob_kong);  // Too rare to count on, and shown above
  EXPECT_EQ(kinds.size(), static_cast<std::size_t>(Kind::win) + 1);
}

TEST(Table, RefusesAnIllegalMoveAndSaysWhy) {
  struct Greedy : Player {
    using Player::Player;
    int getPlayerSelection(Tile /*lastDiscard*/, int /*next*/) override { return CHOW2DOWN; }
  } greedy("Greedy", 0, 2);
  Game game;
  game.players[2] = &greedy;
  try {
    game.play(wall_against("'19m367p367s23467z', '34m258p258s23456z', '28m4678p47s23457z'"));
    FAIL() << "a chow out of turn was allowed";
  } catch (const course::IllegalMove& error) {
    EXPECT_STREQ(error.what(),
                 "Greedy holds 34m258p258s23456z, and getPlayerSelection returned 3 for 5m out of "
                 "turn, which is not legal");
  }
}

TEST(Helpers, AnswerFromTheHand) {
  Player player("East", 0, 0);
  course::Dealer::give(player, course::parse_hand("1111m234567p888s"));
  EXPECT_FALSE(player.checkFishing()) << "only a fifth 1m would win";
  EXPECT_EQ(player.findKong(), (Tile{Suit::Characters, 1}));
  EXPECT_TRUE(player.checkKong({Suit::Bamboo, 8}));
  course::Dealer::give(player, course::parse_hand("23m55567p [777z] [456s]"));
  EXPECT_TRUE(player.checkFishing());
  EXPECT_TRUE(player.checkMahjong({Suit::Characters, 1}));
  EXPECT_FALSE(player.checkMahjong({Suit::Characters, 10}));
  EXPECT_FALSE(player.checkKong({Suit::Dragons, 3}));
  course::Dealer::give(player, course::parse_hand("23m556p4s27z [777z] [456s]"));
  EXPECT_EQ(player.findPung2Kong(), (Tile{Suit::Dragons, 3}));
  EXPECT_FALSE(player.checkFishing());
}

TEST(Program, NarratesTheSameHandForASeed) {
  const gradekit::ShellResult run = gradekit::shell("mahjong 7");
  EXPECT_EQ(run.code, 0);
  EXPECT_NE(run.out.find("North is dealt"), std::string::npos);
  EXPECT_NE(run.out.find(" wins with "), std::string::npos);
  EXPECT_EQ(gradekit::shell("mahjong 7").out, run.out);
  EXPECT_NE(gradekit::shell("mahjong 8").out.substr(8), run.out.substr(8));
  EXPECT_EQ(gradekit::shell("mahjong seven").code, 2);
}

}  // namespace
}  // namespace mahjong
