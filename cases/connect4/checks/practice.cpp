// Practice games for a tournament entry, by the tournament's rules.
#include <fmt/core.h>

#include "checks/properties.hpp"
#include "tournament/entry.hpp"

namespace connect4 {
namespace {

/// Not the assignment's seed, so that an entry cannot be tuned to the real openings.
constexpr std::uint64_t practice_seed = 0x70726163;

/// As in assignment.toml.
constexpr double move_cpu_seconds = 0.1;

/// The entry's Evaluation, held to the tournament's time. The first move is charged with all that
/// the process has done since it started.
class TimedEntry {
public:
  std::vector<double> operator()(const Moves& moves, const std::vector<Moves>& lines) {
    std::vector<double> values = entry_evaluation(moves, lines);
    const double before = m_seconds;
    // Attempted, so that a report of a wrong value still ends with the call that gave it.
    gradekit::attempt([&] { m_seconds = student::cpu_seconds(); });
    if (m_seconds - before > move_cpu_seconds) {
      throw Forfeit(
          Forfeit::Cause::too_slow,
          fmt::format("Your entry is too slow for the tournament: {} took over {} s of "
                      "CPU time on this machine, which forfeits a game.",
                      before == 0 ? "start-up and the first move" : "a move", move_cpu_seconds));
    }
    return values;
  }

private:
  double m_seconds = 0;
};

/// Plays each opening with both colours, and says how it went: "won 5, drew 1 and lost 2". A value
/// that breaks the rules fails the check. A slow move throws its Forfeit.
std::string practise(TimedEntry& entry, const Evaluation& opponent, int openings) {
  int wins = 0;
  int draws = 0;
  for (int game = 0; game < 2 * openings; ++game) {
    const int side = game % 2;
    std::array<Evaluation, 2> sides = {opponent, opponent};
    sides[side] = std::ref(entry);
    const PlayedGame played = play_game(sides, opening(practice_seed, game / 2), search_plies);
    if (played.forfeit && played.winner != side) {
      const Forfeit::Cause cause = played.forfeit->cause;
      if (cause == Forfeit::Cause::too_slow) {
        throw Forfeit(*played.forfeit);
      }
      gradekit::note(describe(Question{played.moves}));
      gradekit::illustrate(draw(Question{played.moves}));
      gradekit::fail(
          {played.forfeit->what(), "", "",
           cause == Forfeit::Cause::not_zero_when_lost ? "not 0 when lost" : "not positive"});
    }
    wins += played.winner == side ? 1 : 0;
    draws += played.winner ? 0 : 1;
  }
  return fmt::format("won {}, drew {} and lost {}", wins, draws, 2 * openings - wins - draws);
}

std::string practice_results() {
  const Evaluation reference = [](const Moves& moves, const std::vector<Moves>& lines) {
    return gradekit::on_reference([&] { return entry_evaluation(moves, lines); });
  };
  TimedEntry entry;
  const std::string against_plain = practise(entry, plain_evaluation, 4);
  if (!gradekit::has_reference_program()) {
    return fmt::format(
        "In practice games your entry {} against the plain evaluate. Games against the reference "
        "need its program, which is not in the handout.",
        against_plain);
  }
  return fmt::format(
      "In practice games your entry {} against the plain evaluate, and {} against the reference.",
      against_plain, practise(entry, reference, 2));
}

TEST(tournament, entry) {
  try {
    gradekit::remark(has_entry() ? practice_results()
                                 : "Not entered: Player has no tournamentEvaluate.");
  } catch (const Forfeit& too_slow) {
    // No failure: one that came and went with the machine's speed would look like an unset value.
    gradekit::remark(too_slow.what());
  }
}

}  // namespace
}  // namespace connect4
