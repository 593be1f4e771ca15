#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checks/generators.hpp"
#include "model/games.hpp"
#include "tournament/entry.hpp"

namespace connect4 {
namespace {

using gradekit::expect_equal;
using gradekit::for_all;
using gradekit::for_each;

TEST(player, checkers) {
  for (const char checker : {'X', 'O'}) {
    student::Player player(checker, 1, kLeftmost);
    expect_equal(player.getChecker(), checker);
    expect_equal(player.me(), checker);
    expect_equal(player.opp(), other(checker));
  }
}

TEST(player, evaluate) {
  std::vector<Script> boards;
  for (const Moves& moves : std::vector<Moves>{"", "2323232", "62323232", "232323", "1122334",
                                               kDrawnGame, kGameWonAtTheLast}) {
    boards.push_back(Script::of(moves));
  }
  for_each(boards, [](const Script& script) {
    const Grid grid = script.result();
    student::Board board = board_after(script);
    if (grid.is_full() && (board.winsFor('X') || board.winsFor('O') != grid.wins_for('O'))) {
      return;  // the Board's fault, and charged there
    }
    for (const char checker : {'X', 'O'}) {
      const bool won = grid.wins_for(checker);
      const bool lost = grid.wins_for(other(checker));
      student::Player player(checker, 1, kLeftmost);
      expect_equal(player.evaluate(board),
                   won    ? kWin
                   : lost ? kLoss
                          : kUndecided,
                   fmt::format("evaluate is wrong for {}, who has {}.", checker,
                               won    ? "won"
                               : lost ? "lost"
                                      : "neither won nor lost"));
    }
  });
}

void check_in_the_open(int plies, int trials, const Scope& scope = {}) {
  check_scores(in_the_open(plies, Feature::LastPlyMatters), 3 * trials, scope);
  check_scores(in_the_open(plies, Feature::Race), trials, scope);
  check_scores(in_the_open(plies, Feature::NextPlyMatters), trials, scope);
}

TEST(lookahead, examples) {
  check_scores(examples(Examples::Ordinary), {.full_columns = true});
}

TEST(lookahead, ply0) {
  check_scores(in_the_open(0, Feature::Any), 5);
  check_scores(in_the_open(0, Feature::NextPlyMatters), 5);
}

TEST(lookahead, ply1) {
  check_in_the_open(1, 10);
}

TEST(lookahead, ply2) {
  check_in_the_open(2, 6);
}

TEST(lookahead, ply3) {
  check_in_the_open(3, 3);
}

TEST(lookahead, ply4) {
  check_in_the_open(4, 1);
}

TEST(lookahead, find_scores) {
  // Each depth is told apart from its neighbours.
  for (int plies = 0; plies <= 4; ++plies) {
    if (plies > 0) {
      check_scores(in_the_open(plies, Feature::LastPlyMatters), 1, {.route = Route::FindScores});
    }
    if (plies < 4) {
      check_scores(in_the_open(plies, Feature::NextPlyMatters), 1, {.route = Route::FindScores});
    }
  }
}

TEST(lookahead, full_column) {
  for (int plies = 0; plies <= 4; ++plies) {
    check_scores(in_narrow_play(plies, Feature::FullColumn, 250), 8, {.full_columns = true});
    if (plies > 0) {
      check_scores(in_narrow_play(plies, Feature::FillsAColumn, 250), 6, {.full_columns = true});
    }
  }
}

TEST(lookahead, full_board) {
  check_scores(examples(Examples::FillingTheBoard), {});
  for (int plies = 1; plies <= 4; ++plies) {
    for (int empty_cells = 1; empty_cells <= plies; ++empty_cells) {
      check_scores(in_the_endgame(plies, Feature::Draw, empty_cells), 3);
      check_scores(in_the_endgame(plies, Feature::LastCellWins, empty_cells), 2);
    }
  }
}

void expect_board_kept(const Question& question, Route route) {
  student::Board board = board_after(question.moves);
  student::Player player(question.position().to_move(), question.plies, kLeftmost);
  const std::string name = route == Route::PlyN ? "plyN" : fmt::format("ply{}", question.plies);
  const Scores first = scores_by(route, player, board, question.plies);
  expect_cells(board, Grid::after(question.moves), "After " + name);
  expect_equal(show_scores(scores_by(route, player, board, question.plies)), show_scores(first),
               name + " gave other scores when it was asked again.");
}

TEST(lookahead, board_unchanged) {
  for (int plies = 0; plies <= 4; ++plies) {
    for (const Feature feature : {Feature::Race, Feature::FullColumn, Feature::NextPlyMatters}) {
      for_all(questions(in_narrow_play(plies, feature, 150)),
              [](const Question& question) { expect_board_kept(question, Route::PlyByNumber); },
              {.trials = 2, .shrinks = 100});
    }
  }
}

std::vector<int> best_columns(const Scores& scores) {
  std::vector<int> best;
  for (int col = 0; col < kColumns; ++col) {
    if (scores[col] == std::ranges::max(scores)) {
      best.push_back(col);
    }
  }
  return best;
}

// The simplest first, and then every set of best columns, at each level that a best score has.
std::vector<Scores> scores_to_break() {
  std::vector<Scores> all = {{50, 50, 50, 50, 50, 50, 50},         {50, 50, 50, 50, 100, 50, 50},
                             {0, 50, 100, 0, 100, 50, 0},          {-1, 0, 0, -1, 0, 0, -1},
                             {100, 0, 50, 0, 50, 0, 50},           {50, 0, 50, 0, 50, 0, 100},
                             {50, 50.25, 50.5, 0, 50.5, 50.25, 50}};
  constexpr std::array kLevels = {kFullColumn, kLoss, kUndecided, kWin};
  for (int best = 1; best < 1 << kColumns; ++best) {
    const int level = 1 + best % 3;
    Scores& scores = all.emplace_back();
    for (int col = 0; col < kColumns; ++col) {
      scores[col] = kLevels[(best >> col & 1) != 0 ? level : (best / 3 + col) % level];
    }
  }
  return all;
}

void check_fixed_tiebreak(Tiebreak tiebreak) {
  for_each(scores_to_break(), [tiebreak](const Scores& scores) {
    const std::vector<int> best = best_columns(scores);
    student::Player player(best.size() % 2 == 0 ? 'O' : 'X', 2, tiebreak);
    expect_equal(
        player.breaktie(scores), tiebreak == kLeftmost ? best.front() : best.back(),
        fmt::format("With tie-break {}, breaktie did not pick the {} best column.",
                    static_cast<int>(tiebreak), tiebreak == kLeftmost ? "leftmost" : "rightmost"));
  });
}

TEST(tiebreak, leftmost) {
  check_fixed_tiebreak(kLeftmost);
}

TEST(tiebreak, rightmost) {
  check_fixed_tiebreak(kRightmost);
}

// One Player makes all the picks, since its constructor may well seed from the clock. Picks go on
// until each tied column has come up. A column that has even one chance in 64 fails to in 2,000
// picks less than once in 10^13 runs. Messages hold no pick, so that they are the same every time.
void expect_random_picks(const Scores& scores) {
  constexpr std::size_t kBatch = 100;
  constexpr std::size_t kMostPicks = 2'000;
  const std::vector<int> best = best_columns(scores);
  const std::string expected = "each of the columns " + gradekit::show(best) + " some of the time";
  student::Player player('X', 2, kRandom);
  std::vector<int> picks;
  std::set<int> seen;
  while (seen.size() < best.size() && picks.size() < kMostPicks) {
    std::vector<decltype(player.breaktie.later(scores))> batch;
    while (batch.size() < kBatch) {
      batch.push_back(player.breaktie.later(scores));
    }
    for (const auto& pick : batch) {
      picks.push_back(pick.get());
      seen.insert(pick.get());
    }
    if (!std::ranges::includes(best, seen)) {
      gradekit::fail({"With tie-break 2, breaktie picked a column that is not among the best.",
                      expected, "another column", "not a best column"});
    }
  }
  if (seen.size() == 1 && best.size() > 1) {
    gradekit::fail({"With tie-break 2, breaktie keeps picking the same column.", expected,
                    "one column, time after time", "always the same"});
  }
  if (seen.size() < best.size()) {
    std::vector<int> never;
    std::ranges::set_difference(best, seen, std::back_inserter(never));
    gradekit::fail({"With tie-break 2, breaktie never picks some of the tied columns.", expected,
                    "never " + gradekit::show(never), "never " + gradekit::show(never)});
  }
  if (best.size() == kColumns && std::equal(picks.begin() + kColumns, picks.end(), picks.begin())) {
    gradekit::fail({"With tie-break 2, breaktie takes the columns in turn, not at random.",
                    expected, "the same seven picks over and over", "in turn"});
  }
}

TEST(tiebreak, random) {
  std::vector<Scores> all = scores_to_break();
  all.resize(6);
  all.push_back({100, 0, 50, -1, 0, 50, 100});
  for_each(all, expect_random_picks);
}

TEST(plyn, shallow) {
  gradekit::require("Player::plyN");
  check_scores(in_the_open(0, Feature::NextPlyMatters), 2, {.route = Route::PlyN});
  for (int plies = 1; plies <= 3; ++plies) {
    check_in_the_open(plies, 1, {.route = Route::PlyN});
  }
  check_scores(in_the_open(4, Feature::LastPlyMatters), 1, {.route = Route::PlyN});
}

TEST(plyn, deep) {
  const Scope scope{.route = Route::PlyN, .full_columns = true};
  check_scores(examples(Examples::Deep), scope);
  for (const int plies : {5, 6, 7, 8, 9, 10}) {
    check_scores(in_narrow_play(plies, Feature::LastPlyMatters, 1'000), 2, scope);
    check_scores(in_narrow_play(plies, Feature::NextPlyMatters, 1'000), 1, scope);
  }
  for_all(questions(in_narrow_play(5, Feature::FullColumn, 150)),
          [](const Question& question) { expect_board_kept(question, Route::PlyN); },
          {.trials = 4});
}

TEST(plyn, to_the_end) {
  const Scope scope{.route = Route::PlyN, .full_columns = true};
  for (int plies = 0; plies <= 4; ++plies) {
    check_scores(in_narrow_play(plies, Feature::FullColumn, 100), 2, scope);
  }
  for (const int empty_cells : {1, 2, 3, 6, 7}) {
    for (const int plies : {empty_cells, empty_cells + 1, kCells}) {
      check_scores(in_the_endgame(plies, Feature::Draw, empty_cells), 1, scope);
      check_scores(in_the_endgame(plies, Feature::LastCellWins, empty_cells), 1, scope);
    }
  }
}

TEST(plyn, find_scores) {
  for (const int plies : {5, 6, 9}) {
    check_scores(in_narrow_play(plies, Feature::LastPlyMatters, 1'000), 1,
                 {.route = Route::FindScores});
    check_scores(in_narrow_play(plies, Feature::NextPlyMatters, 1'000), 1,
                 {.route = Route::FindScores});
  }
}

TEST(tournament, entry) {
  if (!has_entry()) {
    gradekit::remark("Not entered: Player has no tournamentEvaluate.");
    return;
  }
  const Evaluation reference = [](const Moves& moves, const std::vector<Moves>& lines) {
    return gradekit::on_reference([&] { return entry_evaluation(moves, lines); });
  };
  const std::string against_plain = practise_against(plain_evaluation, 4);
  gradekit::remark(fmt::format(
      "In practice games your entry {} against the plain evaluate, and {} against the reference.",
      against_plain, practise_against(reference, 2)));
}

}  // namespace
}  // namespace connect4
