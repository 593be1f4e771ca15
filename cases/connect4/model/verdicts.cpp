#include "model/verdicts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/printout.hpp"

namespace connect4 {
namespace {

using Fault = std::optional<gradekit::Mismatch>;

/// The lines that were printed while a game was still going. Printed again at its end, such a line
/// may be debugging output, whatever result it names.
class Chatter {
public:
  void add(const std::string& line) { m_reversed.insert(reversed(line)); }

  bool has(const std::string& line) const { return m_reversed.contains(reversed(line)); }

  /// Whole, or after a prompt.
  bool has_ending(const std::string& line) const {
    const std::string ending = reversed(line);
    const auto found = m_reversed.lower_bound(ending);
    return found != m_reversed.end() && found->starts_with(ending);
  }

private:
  static std::string reversed(const std::string& line) { return {line.rbegin(), line.rend()}; }

  std::set<std::string> m_reversed;
};

/// Goes through the output once, game after game.
class GameReader {
public:
  explicit GameReader(const std::string& output)
      : m_lines(visible_lines(output)), m_boards(boards_in(m_lines)) {}

  Fault read(const Game& game) {
    m_turns.clear();
    Fault fault = read_boards(game);
    // Wrong scores lead to wrong boards, so they are the better thing to report.
    if (Fault earlier = read_scores(game)) {
      return earlier;
    }
    return fault ? fault : read_result(Grid::after(game.moves));
  }

private:
  std::size_t find_board(const Grid& grid, std::size_t from) const {
    return std::ranges::find(m_boards.begin() + static_cast<std::ptrdiff_t>(from), m_boards.end(),
                             grid, &PrintedBoard::grid) -
           m_boards.begin();
  }

  std::size_t line_of_board(std::size_t index) const {
    return index < m_boards.size() ? m_boards[index].line : m_lines.size();
  }

  // The first board from `index` on that is not a repeat of the one before it.
  std::size_t skip_repeats(std::size_t index) const {
    while (index > 0 && index < m_boards.size() &&
           m_boards[index].grid == m_boards[index - 1].grid) {
      ++index;
    }
    return index;
  }

  Fault read_boards(const Game& game) {
    for (std::size_t played = 0; played <= game.moves.size(); ++played) {
      const Moves moves = game.moves.substr(0, played);
      const std::size_t found = find_board(Grid::after(moves), m_next);
      if (found == m_boards.size()) {
        // At the start of a game, report a repeat of the last game's board: it was not cleared.
        const std::size_t instead = played == 0 ? m_next : skip_repeats(m_next);
        gradekit::Mismatch fault{
            played == 0
                ? "The program did not print the empty board at the start of a game."
                : fmt::format("The program did not print the board after {}.", with_dashes(moves)),
            describe(Grid::after(moves)),
            instead < m_boards.size() ? describe(m_boards[instead].grid)
                                      : "no further board, drawn as the assignment draws it"};
        fault.symptom = fault.message + fault.actual;
        return fault;
      }
      m_turns.push_back(found);
      m_next = found + 1;
    }
    return std::nullopt;
  }

  // A turn's scores may come before its board or after it, but before the next turn is over.
  Fault read_scores(const Game& game) const {
    std::size_t line = 0;
    for (const Question& question : game.scored) {
      const std::size_t turn = question.moves.size();
      if (turn >= m_turns.size()) {
        break;
      }
      const Grid next = Grid::after(game.moves.substr(0, turn + 1));
      std::size_t last = m_boards.size();
      for (std::size_t i = m_turns[turn]; i < m_next; ++i) {
        last = m_boards[i].grid == next ? i : last;
      }
      line = std::max(line, turn == 0 ? 0 : line_of_board(m_turns[turn - 1]));
      const Scores scores = true_scores(question);
      while (line < line_of_board(last) && !shows(scores, m_lines[line])) {
        ++line;
      }
      if (line++ >= line_of_board(last)) {
        return wrong_scores(game, question);
      }
    }
    return std::nullopt;
  }

  gradekit::Mismatch wrong_scores(const Game& game, const Question& question) const {
    const std::size_t turn = question.moves.size();
    std::string printed = "no line of seven scores";
    for (std::size_t i = line_of_board(skip_repeats(m_turns[turn] + 1));
         i > line_of_board(m_turns[turn]); --i) {
      printed = resembles_scores(m_lines[i - 1]) ? m_lines[i - 1] : printed;
    }
    const std::string what = game.mover(turn).lookahead == human
                                 ? fmt::format("the hint for -{}", question.plies)
                                 : fmt::format("the scores at {} ply", question.plies);
    return {fmt::format("The program did not print {} with {}", what, describe_turn(question)),
            show_scores(true_scores(question)), printed,
            fmt::format("{}, turn {}: {}", what, turn, scores_on(printed))};
  }

  static std::string describe_turn(const Question& question) {
    const std::string text = describe(question);
    return text.substr(0, text.find('\n')) + '.';
  }

  struct Ending {
    bool is_right = false;
    std::string other_result;  // A line that names one
  };

  // Chatter contradicts nothing, and announces the result only if it has the last word.
  Ending read_ending(const std::string& result, std::size_t board, const Chatter& chatter) const {
    Ending ending;
    bool is_announced = false;
    std::size_t end = line_of_board(skip_repeats(board + 1));
    for (std::size_t line = line_of_board(board) + row_count; line < end; ++line) {
      const std::string& text = m_lines[line];
      if (contradicts(result, text)) {
        if (!chatter.has_ending(text)) {
          return {false, text};
        }
        ending = {is_announced, text};
      } else if (announces(result, text)) {
        ending.is_right = true;
        if (!chatter.has(text)) {
          is_announced = true;
          // Text well after the result may be the next game's welcome.
          end = std::min(end, line + 2);
        }
      }
    }
    return ending;
  }

  Fault read_result(const Grid& grid) {
    Chatter chatter;
    for (std::size_t line = line_of_board(m_turns.front());
         line < line_of_board(m_turns[m_turns.size() - 2]); ++line) {
      chatter.add(m_lines[line]);
    }
    const std::string result = result_of(grid);
    std::string said;
    for (std::size_t board = m_next - 1; board < m_boards.size();
         board = find_board(grid, board + 1)) {
      const Ending ending = read_ending(result, board, chatter);
      if (ending.is_right) {
        m_next = board + 1;
        return std::nullopt;
      }
      said = ending.other_result;
    }
    return gradekit::Mismatch{"The program did not announce the right result after the last board.",
                              fmt::format("a line containing \"{}\"", result),
                              said.empty() ? "no such line" : said,
                              (said.empty() ? "silent on " : "wrong on ") + result};
  }

  std::vector<std::string> m_lines;
  std::vector<PrintedBoard> m_boards;
  std::size_t m_next = 0;            // the first board that is not accounted for
  std::vector<std::size_t> m_turns;  // this game's boards, by the number of moves played
};

}  // namespace

std::optional<gradekit::Mismatch> find_fault(const std::vector<Game>& games,
                                             const std::string& output) {
  GameReader reader(output);
  for (std::size_t i = 0; i < games.size(); ++i) {
    if (Fault fault = reader.read(games[i])) {
      if (games.size() > 1) {
        fault->message = fmt::format("Game {} of {}: {}", i + 1, games.size(), fault->message);
      }
      return fault;
    }
  }
  return std::nullopt;
}

Moves moves_shown(const std::string& output) {
  Moves moves;
  for (const PrintedBoard& board : boards_in(visible_lines(output))) {
    const Position position = Position::after(moves);
    for (char move = '0'; move < '0' + column_count && !position.is_over(); ++move) {
      if (position.allows(move - '0') && Grid::after(moves + move) == board.grid) {
        moves += move;
        break;
      }
    }
  }
  return moves;
}

}  // namespace connect4
