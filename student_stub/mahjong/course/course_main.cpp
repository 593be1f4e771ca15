// Plays one hand among four ComputerOpponents, and says what each does.

#include <array>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <optional>
#include <string>

#include "course_table.hpp"
#include "course_tiles.hpp"

// Last, so that nothing in the student's header changes the meaning of ours.
#include "ComputerOpponent.hpp"

namespace course {
namespace {

const char* verb(Event::Kind kind) {
  switch (kind) {
    case Event::Kind::deal:
      return "is dealt";
    case Event::Kind::draw:
      return "draws";
    case Event::Kind::replacement:
      return "draws the replacement";
    case Event::Kind::discard:
      return "discards";
    case Event::Kind::claim_chow:
      return "claims a chow with";
    case Event::Kind::claim_pung:
      return "claims a pung of";
    case Event::Kind::claim_kong:
      return "claims a kong of";
    case Event::Kind::claim_win:
      return "calls Mahjong on";
    case Event::Kind::reveal_kong:
      return "reveals a kong of";
    case Event::Kind::extend_pung:
      return "extends the pung of";
    case Event::Kind::rob_kong:
      return "robs the kong of";
    case Event::Kind::win:
      break;
  }
  return "wins with";
}

class Narrator : public Spectator {
public:
  explicit Narrator(const std::array<Player*, seat_count>& players) : m_players(players) {}

  void see(const Event& event) override {
    Player& player = *m_players[event.seat];
    std::string deed = course::verb(event.kind);
    if (course::exists(event.tile)) {
      deed += " " + course::to_text(event.tile);
    }
    std::printf("%-5s %-25s %s%s\n", player.getName().c_str(), deed.c_str(),
                course::to_text(Dealer::hand(player)).c_str(),
                player.checkFishing() ? "  (fishing)" : "");
    // If the opponent crashes next, this line is the clue.
    std::fflush(stdout);
  }

private:
  std::array<Player*, seat_count> m_players;
};

std::optional<std::uint64_t> parse_seed(const std::string& text) {
  if (text.empty() || text.size() > 18 ||
      text.find_first_not_of("0123456789") != std::string::npos) {
    return std::nullopt;
  }
  return std::stoull(text);
}

int watch_hand(std::uint64_t seed) {
  ComputerOpponent east("East", 0, 0);
  ComputerOpponent south("South", 0, 1);
  ComputerOpponent west("West", 0, 2);
  ComputerOpponent north("North", 0, 3);
  const std::array<Player*, seat_count> players{&east, &south, &west, &north};
  Narrator narrator(players);
  std::printf("Seed %s. Each line ends with the hand after the move.\n",
              std::to_string(seed).c_str());
  try {
    if (!course::play_hand(players, course::shuffled_wall(seed), narrator)) {
      std::puts("The wall is empty: nobody wins.");
    }
  } catch (const IllegalMove& error) {
    std::fprintf(stderr, "Illegal move: %s.\n", error.what());
    return 1;
  }
  for (const Player* player : players) {
    std::printf("%-5s %+d\n", player->getName().c_str(), player->getScore());
  }
  return 0;
}

}  // namespace
}  // namespace course

int main(int argc, char* argv[]) {
  const std::optional<std::uint64_t> seed =
      argc > 1 ? course::parse_seed(argv[1]) : static_cast<std::uint64_t>(std::time(nullptr));
  if (argc > 2 || !seed) {
    std::fputs("Usage: mahjong [SEED]\nSEED is a whole number of up to 18 digits.\n", stderr);
    return 2;
  }
  return course::watch_hand(*seed);
}
