#include "tournament/entry.hpp"

#include <fmt/core.h>

#include <gradekit/tournament.hpp>
#include <gradekit/trial.hpp>

#include "checks/properties.hpp"

namespace connect4 {
namespace {

namespace tournament = gradekit::tournament;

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
      throw Forfeit(Forfeit::Cause::no_answer, *failure);
    }
    return values;
  };
}

tournament::Game play(const tournament::Seats& seats, std::uint64_t seed, int number) {
  const PlayedGame played = play_game({evaluation_of(seats[0]), evaluation_of(seats[1])},
                                      opening(seed, number), search_plies);
  tournament::Game game{{}, played.winner.value_or(tournament::drawn), ""};
  if (played.forfeit) {
    game.forfeit = fmt::format("{}\n{}", played.forfeit->what(), describe(Question{played.moves}));
  }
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
  const auto undefined = gradekit::find_undefined_function([&] {
    is_declared = gradekit::provides("Player::tournamentEvaluate");
    if (is_declared) {
      entry_evaluation("", {""});
    }
  });
  // A header that was copied from the assignment declares it, whether or not it was written. It may
  // be a base class's.
  return is_declared && !undefined.value_or("").ends_with("::tournamentEvaluate");
}

std::vector<double> entry_evaluation(const Moves& moves, const std::vector<Moves>& lines) {
  const char mover = Position::after(moves).to_move();
  student::Board board = board_after(moves);
  student::Player player(mover, search_plies, 0);
  return student::tournamentEvaluate(player, board, mover, other(mover), lines);
}

}  // namespace connect4
