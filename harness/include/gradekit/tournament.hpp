#pragma once

// What an assignment supplies so that `gradekit tournament` can play its submissions against each
// other. The assignment knows the game; gradekit pairs, scores and draws the page.

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "gradekit/contestant.hpp"
#include "gradekit/picture.hpp"
#include "gradekit/wire.hpp"

namespace gradekit::tournament {

struct Move {
  std::string name;
  std::vector<Shape> shapes;  ///< Drawn over the board and the moves before it
};

/// How games are shown.
struct Arena {
  Picture board;
  std::vector<Move> moves;  ///< Every move that a game can hold
  std::array<std::string, 2> sides;
  std::string baseline;  ///< The name of the built-in player that an entry must equal
};

constexpr int drawn = -1;

struct Game {
  std::vector<int> moves;  ///< Indices into Arena::moves
  int winner = drawn;      ///< Or side 0 or 1
  std::string forfeit;     ///< If not empty, how the loser broke the rules, and where
};

/// By side. Null stands for the baseline.
using Seats = std::array<const Contestant*, 2>;

struct Rules {
  std::function<Arena()> arena;
  /// Whether the submission that calls now reach has written an entry.
  std::function<bool()> is_entered;
  /// One game, from the opening of that number. It must depend on nothing but its arguments, and
  /// turn a contestant's failure into a forfeit (see `attempt` in trial.hpp).
  std::function<Game(const Seats& seats, std::uint64_t seed, int opening)> play;
};

struct MatchRequest {
  std::uint64_t seed = 0;
  int openings = 0;
};

constexpr const char* arena_task = "tournament.arena";
constexpr const char* entry_task = "tournament.entry";
constexpr const char* match_task = "tournament.match";

/// Define one at namespace scope, in any source of the judge.
class Host {
public:
  explicit Host(const Rules& rules)
      : m_arena(arena_task, [rules](auto&&, auto&&) { return wire::encode(rules.arena()); }),
        m_entry(entry_task,
                [rules](auto&&, const std::vector<Contestant>& contestants) {
                  const Contestant::Use use(contestants.at(0));
                  return wire::encode(rules.is_entered());
                }),
        m_match(match_task, [rules](const std::string& request, const auto& contestants) {
          return wire::encode(play_match(rules, wire::decode<MatchRequest>(request), contestants));
        }) {}

private:
  /// Each opening twice: the first contestant takes side 0, and then side 1.
  static std::vector<Game> play_match(const Rules& rules, const MatchRequest& request,
                                      const std::vector<Contestant>& contestants) {
    const Contestant* first = &contestants.at(0);
    const Contestant* second = contestants.size() > 1 ? &contestants[1] : nullptr;
    std::vector<Game> games;
    for (int opening = 0; opening < request.openings; ++opening) {
      games.push_back(rules.play({first, second}, request.seed, opening));
      games.push_back(rules.play({second, first}, request.seed, opening));
    }
    return games;
  }

  Task m_arena;
  Task m_entry;
  Task m_match;
};

}  // namespace gradekit::tournament
