#include "tournament/entry.hpp"

#include <fmt/core.h>

#include <gradekit/tournament.hpp>
#include <gradekit/trial.hpp>

#include "checks/properties.hpp"

namespace connect4 {
namespace {

namespace tournament = gradekit::tournament;

/// Each ply more takes seven times as long, and leaves less to the evaluation.
constexpr int search_plies = 2;

/// Not the assignment's seed, so that an entry cannot be tuned to the real openings.
constexpr std::uint64_t practice_seed = 0x70726163;

int index_of_move(int side, int level, int col) {
  return (side * row_count + level) * column_count + col;
}

tournament::Arena arena() {
  using gradekit::Colour;
  using Kind = gradekit::Shape::Kind;
  tournament::Arena arena{
      draw(Grid()), std::vector<tournament::Move>(2 * cell_count), {"X", "O"}, "plain evaluate"};
  int cell = 0;
  for (const gradekit::Shape& hole : arena.board.shapes) {
    if (hole.kind != Kind::disc) {
      continue;
    }
    const gradekit::Point centre{(hole.points[0].x + hole.points[1].x) / 2,
                                 (hole.points[0].y + hole.points[1].y) / 2};
    for (const int side : {0, 1}) {
      gradekit::Shape disc = hole;
      disc.fill = side == 0 ? Colour::red : Colour::yellow;
      const gradekit::Shape letter{
          Kind::text, {centre}, Colour::ink, Colour::none, arena.sides[side]};
      arena.moves[index_of_move(side, row_count - 1 - cell / column_count, cell % column_count)] = {
          fmt::format("{} plays column {}", arena.sides[side], cell % column_count),
          {disc, letter}};
    }
    ++cell;
  }
  return arena;
}

Evaluation evaluation_of(const gradekit::Contestant* contestant) {
  if (contestant == nullptr) {
    return plain_evaluation;
  }
  return [contestant](const Moves& moves, const std::vector<Moves>& lines) {
    const gradekit::Contestant::Use use(*contestant);
    std::vector<double> values;
    if (const auto failure = gradekit::attempt([&] { values = entry_evaluation(moves, lines); })) {
      throw Forfeit(*failure);
    }
    return values;
  };
}

tournament::Game play(const tournament::Seats& seats, std::uint64_t seed, int number) {
  const PlayedGame played = play_game({evaluation_of(seats[0]), evaluation_of(seats[1])},
                                      opening(seed, number), search_plies);
  tournament::Game game{{}, played.winner.value_or(tournament::drawn), played.forfeit};
  std::array<int, column_count> heights{};
  for (const char move : played.moves) {
    const int side = static_cast<int>(game.moves.size() % 2);
    game.moves.push_back(index_of_move(side, heights[move - '0']++, move - '0'));
  }
  return game;
}

const tournament::Host host({arena, has_entry, play});

}  // namespace

bool has_entry() {
  bool is_declared = false;
  const auto failure = gradekit::attempt([&] {
    is_declared = gradekit::provides("Player::tournamentEvaluate");
    if (is_declared) {
      entry_evaluation("", {""});
    }
  });
  // A header that was copied from the assignment declares it, whether or not it was written.
  const std::string cause = failure.value_or("");
  const bool is_undefined =
      cause.find("tournamentEvaluate") != std::string::npos && cause.ends_with("never defined.");
  return is_declared && !is_undefined;
}

std::vector<double> entry_evaluation(const Moves& moves, const std::vector<Moves>& lines) {
  const char mover = Position::after(moves).to_move();
  student::Board board = board_after(moves);
  student::Player player(mover, search_plies, 0);
  return student::tournamentEvaluate(player, board, mover, other(mover), lines);
}

std::string practise_against(const Evaluation& opponent, int openings) {
  int wins = 0;
  int draws = 0;
  for (int game = 0; game < 2 * openings; ++game) {
    const int side = game % 2;
    std::array<Evaluation, 2> sides = {opponent, opponent};
    sides[side] = entry_evaluation;
    const PlayedGame played = play_game(sides, opening(practice_seed, game / 2), search_plies);
    if (!played.forfeit.empty() && played.winner != side) {
      const std::size_t end_of_line = played.forfeit.find('\n');
      gradekit::note(played.forfeit.substr(end_of_line + 1));
      gradekit::illustrate(draw(Question{played.moves}));
      const bool on_lost_board = played.forfeit.find("must return 0") != std::string::npos;
      gradekit::fail({played.forfeit.substr(0, end_of_line), "", "",
                      on_lost_board ? "not 0 when lost" : "not positive"});
    }
    wins += played.winner == side ? 1 : 0;
    draws += played.winner ? 0 : 1;
  }
  return fmt::format("won {}, drew {} and lost {}", wins, draws, 2 * openings - wins - draws);
}

}  // namespace connect4
