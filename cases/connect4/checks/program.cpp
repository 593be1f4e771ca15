// What is read and printed: by printScores, by plyHuman and by the whole program.
#include <fmt/core.h>

#include <algorithm>

#include "checks/properties.hpp"
#include "model/printout.hpp"
#include "model/verdicts.hpp"

namespace connect4 {
namespace {

using gradekit::fail;
using gradekit::for_all;
using gradekit::for_each;

TEST(player, print_scores) {
  const std::vector<Scores> all = {{0, 50, 100, 50, 50, 0, 0},
                                   {-1, 0, 50, 100, 0, -1, 50},
                                   {100, 100, -1, 0, 50, 100, -1},
                                   {50, 50, 50, 50, 50, 50, 50}};
  for_each(all, [](const Scores& scores) {
    student::Player::printScores(scores);
    const std::string output = gradekit::take_output();
    if (std::ranges::none_of(visible_lines(output),
                             [&](const auto& line) { return is_line_of(scores, line); })) {
      fail({"printScores did not print the seven scores, in order, on one line of std::cout.",
            show_scores(scores), output.empty() ? "nothing" : output});
    }
  });
}

/// What a human types in one turn. The last answer is the only legal column.
struct Turn {
  Moves moves;
  std::vector<std::string> answers;
};

std::string describe(const Turn& turn) {
  return describe(Question{turn.moves}) + "\nTyped, a line each: " + gradekit::show(turn.answers);
}

gradekit::Picture draw(const Turn& turn) {
  return draw(Question{turn.moves});
}

enum class Asking { ply_human, find_scores };

/// Returns what was printed.
std::string expect_choice(const Turn& turn, Asking asking = Asking::ply_human) {
  const Position position = Position::after(turn.moves);
  const int chosen = std::stoi(turn.answers.back());
  std::string input;
  for (const std::string& answer : turn.answers) {
    input += answer + '\n';
  }
  // Code that reads too far then gives a wrong answer, instead of waiting for ever.
  for (int col = 0; col < column_count; ++col) {
    input += col == chosen ? "" : fmt::format("{}\n", col);
  }
  student::Board board = board_after(turn.moves);
  student::Player player(position.to_move(), human, leftmost);
  gradekit::set_input(input + input);
  const Scores scores =
      asking == Asking::ply_human ? player.plyHuman(board) : player.findScores(board);
  for (int col = 0; col < column_count; ++col) {
    if (col != chosen && !(scores[chosen] > scores[col])) {
      const auto highest = std::ranges::max_element(scores);
      fail({fmt::format("{} did not give column {}, the first legal one typed, the highest score.",
                        asking == Asking::ply_human ? "plyHuman" : "findScores, for a human,",
                        chosen),
            fmt::format("column {} above all the others", chosen), show_scores(scores),
            std::ranges::count(scores, *highest) > 1
                ? "a tie"
                : fmt::format("column {} after {}", highest - scores.begin(), turn.answers[0]),
            fmt::format("$result[{}] > $result[{}]", chosen, col)});
    }
  }
  return gradekit::take_output();
}

TEST(human, choice) {
  std::vector<Turn> turns;
  for (int col = 0; col < column_count; ++col) {
    // A human may pass over a win, or walk into a loss.
    turns.push_back({col % 2 == 0 ? "434345" : "06102", {std::to_string(col)}});
  }
  for_each(turns, [](const Turn& turn) { expect_choice(turn); });
  for_each(turns, [](const Turn& turn) { expect_choice(turn, Asking::find_scores); });
}

TEST(human, asks_again) {
  const std::vector<Turn> turns = {{"", {"7", "3"}},
                                   {"3", {"25", "4"}},
                                   {"222222", {"2", "5"}},
                                   {"", {"left", "6"}},
                                   {"0000001", {"x", "0", "9", "no idea", "0", "100", "?", "4"}}};
  for_each(turns, [](const Turn& turn) { expect_choice(turn); });
}

/// Asks for these depths in one turn.
void expect_hints(const Moves& moves, const std::vector<int>& depths) {
  Turn turn{moves, {}};
  for (const int plies : depths) {
    turn.answers.push_back(std::to_string(-plies));
  }
  int col = column_count - 1;
  while (!Position::after(moves).allows(col)) {
    --col;
  }
  turn.answers.push_back(std::to_string(col));
  gradekit::note("Typed, a line each: " + gradekit::show(turn.answers));
  const std::string output = expect_choice(turn);
  const std::vector<std::string> lines = visible_lines(output);
  auto line = lines.begin();
  for (const int plies : depths) {
    const Scores scores = true_scores({moves, plies});
    const auto found =
        std::find_if(line, lines.end(), [&](const auto& text) { return shows(scores, text); });
    if (found == lines.end()) {
      const auto instead = std::find_if(line, lines.end(), resembles_scores);
      const std::string printed = instead == lines.end() ? "no line of seven scores" : *instead;
      fail({fmt::format("plyHuman did not print the scores at {0} ply when -{0} was typed.", plies),
            show_scores(scores), printed,
            fmt::format("{} at {} ply: {}", moves, plies, scores_on(printed))});
    }
    line = found + 1;
  }
}

void expect_hint(const Question& question) {
  expect_hints(question.moves, {question.plies});
}

// Each depth has a position where one ply less gives other scores, and, below 4, one where one ply
// more does. Every win is across or upright.
TEST(human, hints) {
  for_each(std::vector<Question>{{"434345", 1},
                                 {"06102", 1},
                                 {"06102", 2},
                                 {"2233", 2},
                                 {"2233", 3},
                                 {"223", 3},
                                 {"223", 4}},
           expect_hint);
  for_each(std::vector<Question>{{"06102"}}, [](const Question& question) {
    expect_hints(question.moves, {2, 1, 2});
  });
}

TEST(plyn, hints) {
  for (const int plies : {5, 6, 10}) {
    for_all(questions(in_narrow_play(plies, Feature::last_ply_matters, 1'000)), expect_hint,
            {.trials = 1, .shrinks = 20});
  }
}

void expect_output(const std::vector<Game>& games, const std::string& output) {
  if (const auto fault = find_fault(games, output)) {
    fail(*fault);
  }
}

std::string output_on(const std::string& input) {
  return gradekit::run_program({.input = input}).output;
}

void expect_game(const Game& game) {
  expect_output({game}, output_on(input_for({game})));
}

Game human_game(const Moves& moves) {
  return {.moves = moves};
}

TEST(program, humans) {
  Game second = human_game("01625364");
  second.o.tiebreak = rightmost;
  for_each(std::vector{human_game("4343454"), second}, expect_game);
}

TEST(program, examples) {
  std::vector<Question> hinted = examples(Examples::ordinary);
  std::erase_if(hinted, [](const Question& question) { return question.plies == 0; });
  // After this hint, the same human has several more turns.
  hinted.push_back({"3", 1});
  for_each(hinted, [](const Question& question) { expect_game(game_with_hint(question)); });
}

TEST(program, computers) {
  for_each(std::vector{computer_game({1, rightmost}, {0, rightmost}),
                       computer_game({3, leftmost}, {2, rightmost}),
                       computer_game({0, leftmost}, {4, leftmost})},
           expect_game);
  // If no human can play at all, program.humans has said so.
  if (!gradekit::attempt([] { expect_game(human_game("4343454")); })) {
    for_each(
        std::vector{computer_game({human}, {2, rightmost}), computer_game({1, leftmost}, {human})},
        expect_game);
  }
}

Game unscored_game(Tiebreak x, Tiebreak o) {
  Game game = computer_game({0, x}, {0, o});
  game.scored.clear();
  return game;
}

TEST(program, tiebreaks) {
  for_each(std::vector{unscored_game(leftmost, rightmost), unscored_game(rightmost, leftmost)},
           expect_game);
}

/// Gives one side of `fixed` the tie-break 2, after which the game must go another way. That side
/// has nine moves or more, so fair picks repeat them all about once in 10^7 runs. There are several
/// runs, for picks that favour one end.
void expect_random_play(const Game& fixed, char side) {
  constexpr std::size_t shortest_game = 7;
  constexpr int most_runs = 4;
  Game game = fixed;
  (side == 'X' ? game.x : game.o).tiebreak = at_random;
  for (int run = 0; run < most_runs; ++run) {
    const Moves moves = moves_shown(output_on(input_for({game})));
    if (moves.size() < shortest_game) {
      fail({fmt::format("With tie-break 2 for {}, the program did not print a game.", side),
            "a board for each turn", "fewer than seven moves", "no game"});
    }
    if (moves != fixed.moves) {
      return;
    }
  }
  fail({fmt::format("With tie-break 2, {} did not play at random.", side),
        "a random choice among the best columns", with_dashes(fixed.moves), "not random"});
}

TEST(program, random) {
  for (const Tiebreak fixed : {leftmost, rightmost}) {
    for (const char side : {'X', 'O'}) {
      expect_random_play(unscored_game(fixed, fixed), side);
    }
  }
}

TEST(program, full_board) {
  for_each(std::vector{human_game(drawn_game), human_game(game_won_at_the_last)}, expect_game);
}

TEST(program, play_again) {
  // The first game has an odd number of moves, and the second has other players.
  const std::vector games = {human_game("2323232"), unscored_game(leftmost, rightmost),
                             human_game("01625364")};
  // Answers for one more game follow the "n", and must go unused.
  const Game unwanted = human_game("5454545");
  const std::string output = output_on(input_for(games) + input_for({unwanted}));
  expect_output(games, output);
  const std::vector<PrintedBoard> boards = boards_in(visible_lines(output));
  if (std::ranges::count(boards, Grid::after(unwanted.moves), &PrintedBoard::grid) > 0) {
    fail({"The program went on after the answer n.", "the end of the program", "another game"});
  }
}

TEST(plyn, program) {
  for_each(std::vector{computer_game({5, leftmost}, {0, rightmost})}, expect_game);
}

}  // namespace
}  // namespace connect4
