#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checks/properties.hpp"
#include "model/games.hpp"

namespace connect4 {
namespace {

using gradekit::expect_equal;
using gradekit::for_all;
using gradekit::for_each;

TEST(player, checkers) {
  for (const char checker : {'X', 'O'}) {
    student::Player player(checker, 1, leftmost);
    expect_equal(player.getChecker(), checker);
    expect_equal(player.me(), checker);
    expect_equal(player.opp(), other(checker));
  }
}

TEST(player, evaluate) {
  const std::vector<Script> boards = Script::of_each(
      {"", "2323232", "62323232", "232323", "1122334", drawn_game, game_won_at_the_last});
  for_each(boards, [](const Script& script) {
    const Grid grid = script.result();
    student::Board board = board_after(script);
    if (grid.is_full() && (board.winsFor('X') || board.winsFor('O') != grid.wins_for('O'))) {
      return;  // The Board is wrong, which its own checks report
    }
    for (const char checker : {'X', 'O'}) {
      const bool won = grid.wins_for(checker);
      const bool lost = grid.wins_for(other(checker));
      student::Player player(checker, 1, leftmost);
      expect_equal(player.evaluate(board),
                   won    ? win_score
                   : lost ? loss_score
                          : undecided_score,
                   fmt::format("evaluate is wrong for {}, who has {}.", checker,
                               won    ? "won"
                               : lost ? "lost"
                                      : "neither won nor lost"));
    }
  });
}

void check_in_the_open(int plies, int trials, const ScoreScope& scope = {}) {
  check_scores(in_the_open(plies, Feature::last_ply_matters), 3 * trials, scope);
  check_scores(in_the_open(plies, Feature::race), trials, scope);
  check_scores(in_the_open(plies, Feature::next_ply_matters), trials, scope);
}

TEST(lookahead, examples) {
  check_scores(examples(Examples::ordinary), {.full_columns = true});
}

TEST(lookahead, ply0) {
  check_scores(in_the_open(0, Feature::any), 5);
  check_scores(in_the_open(0, Feature::next_ply_matters), 5);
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

/// findScores goes by the lookahead, and the method of that depth does not. `other` is a depth that
/// gives other scores in these positions.
void check_use_of_lookahead(const PositionSpec& spec, int other) {
  check_scores(spec, 1, {.method = ScoreMethod::find_scores});
  for_all(questions(spec),
          [other](const Question& question) {
            // A method that is wrong at any lookahead has its own check.
            if (!gradekit::attempt([&] { expect_scores(question, {}); })) {
              expect_scores(question, {.lookahead = other});
            }
          },
          {.trials = 1, .shrinks = spec.plies >= 4 ? 30 : 150});
}

TEST(lookahead, find_scores) {
  for (int plies = 0; plies <= 4; ++plies) {
    if (plies > 0) {
      check_use_of_lookahead(in_the_open(plies, Feature::last_ply_matters), plies - 1);
    }
    if (plies < 4) {
      check_use_of_lookahead(in_the_open(plies, Feature::next_ply_matters), plies + 1);
    }
  }
}

TEST(lookahead, full_column) {
  for (int plies = 0; plies <= 4; ++plies) {
    check_scores(in_narrow_play(plies, Feature::full_column, 250), 8, {.full_columns = true});
    if (plies > 0) {
      check_scores(in_narrow_play(plies, Feature::fills_a_column, 250), 6, {.full_columns = true});
    }
  }
}

TEST(lookahead, full_board) {
  check_scores(examples(Examples::filling_the_board), {});
  for (int plies = 1; plies <= 4; ++plies) {
    for (int empty_cells = 1; empty_cells <= plies; ++empty_cells) {
      check_scores(in_the_endgame(plies, Feature::draw, empty_cells), 3);
      check_scores(in_the_endgame(plies, Feature::last_cell_wins, empty_cells), 2);
    }
  }
}

void expect_board_kept(const Question& question, ScoreMethod method) {
  student::Board board = board_after(question.moves);
  student::Player player(question.position().to_move(), question.plies, leftmost);
  const std::string name =
      method == ScoreMethod::ply_n ? "plyN" : fmt::format("ply{}", question.plies);
  const Scores first = scores_by(method, player, board, question.plies);
  expect_cells(board, Grid::after(question.moves), "After " + name);
  expect_equal(show_scores(scores_by(method, player, board, question.plies)), show_scores(first),
               name + " gave other scores when it was asked again.");
}

TEST(lookahead, board_unchanged) {
  for (int plies = 0; plies <= 4; ++plies) {
    for (const Feature feature : {Feature::race, Feature::full_column, Feature::next_ply_matters}) {
      for_all(
          questions(in_narrow_play(plies, feature, 150)),
          [](const Question& question) { expect_board_kept(question, ScoreMethod::ply_by_number); },
          {.trials = 2, .shrinks = 100});
    }
  }
}

/// The simplest first, and then every set of best columns, at each level that a best score has.
std::vector<Scores> scores_to_break() {
  std::vector<Scores> all = {{50, 50, 50, 50, 50, 50, 50},         {50, 50, 50, 50, 100, 50, 50},
                             {0, 50, 100, 0, 100, 50, 0},          {-1, 0, 0, -1, 0, 0, -1},
                             {100, 0, 50, 0, 50, 0, 50},           {50, 0, 50, 0, 50, 0, 100},
                             {50, 50.25, 50.5, 0, 50.5, 50.25, 50}};
  constexpr std::array levels = {full_column_score, loss_score, undecided_score, win_score};
  for (int best = 1; best < 1 << column_count; ++best) {
    const int level = 1 + best % 3;
    Scores& scores = all.emplace_back();
    for (int col = 0; col < column_count; ++col) {
      scores[col] = levels[(best >> col & 1) != 0 ? level : (best / 3 + col) % level];
    }
  }
  return all;
}

void check_fixed_tiebreak(Tiebreak tiebreak) {
  for_each(scores_to_break(), [tiebreak](const Scores& scores) {
    const std::vector<int> best = best_columns(scores);
    student::Player player(best.size() % 2 == 0 ? 'O' : 'X', 2, tiebreak);
    expect_equal(
        player.breaktie(scores), tiebreak == leftmost ? best.front() : best.back(),
        fmt::format("With tie-break {}, breaktie did not pick the {} best column.",
                    static_cast<int>(tiebreak), tiebreak == leftmost ? "leftmost" : "rightmost"));
  });
}

TEST(tiebreak, leftmost) {
  check_fixed_tiebreak(leftmost);
}

TEST(tiebreak, rightmost) {
  check_fixed_tiebreak(rightmost);
}

/// One Player makes all the picks, since its constructor may well seed from the clock. Picks go on
/// until each tied column has come up. A column that has even one chance in 64 fails to in 2,000
/// picks less than once in 10^13 runs. Messages hold no pick, so that they are the same every time.
void expect_random_picks(const Scores& scores) {
  constexpr std::size_t batch_size = 100;
  constexpr std::size_t most_picks = 2'000;
  const std::vector<int> best = best_columns(scores);
  const std::string expected = "each of the columns " + gradekit::show(best) + " some of the time";
  const std::string picked = "std::set<int>($results.begin(), $results.end())";
  const std::string has_all = picked + " == std::set<int>" + gradekit::show(best);
  const std::string only_best =
      fmt::format("std::ranges::includes(std::set<int>{}, {})", gradekit::show(best), picked);
  student::Player player('X', 2, at_random);
  std::vector<int> picks;
  std::set<int> seen;
  while (seen.size() < best.size() && picks.size() < most_picks) {
    std::vector<decltype(player.breaktie.later(scores))> batch;
    while (batch.size() < batch_size) {
      batch.push_back(player.breaktie.later(scores));
    }
    for (const auto& pick : batch) {
      picks.push_back(pick.get());
      seen.insert(pick.get());
    }
    if (!std::ranges::includes(best, seen)) {
      gradekit::fail({"With tie-break 2, breaktie picked a column that is not among the best.",
                      expected, "another column", "not a best column", only_best});
    }
  }
  if (seen.size() == 1 && best.size() > 1) {
    gradekit::fail({"With tie-break 2, breaktie keeps picking the same column.", expected,
                    "one column, time after time", "always the same", has_all});
  }
  if (seen.size() < best.size()) {
    std::vector<int> never;
    std::ranges::set_difference(best, seen, std::back_inserter(never));
    gradekit::fail({"With tie-break 2, breaktie never picks some of the tied columns.", expected,
                    "never " + gradekit::show(never), "never " + gradekit::show(never), has_all});
  }
  if (best.size() == column_count &&
      std::equal(picks.begin() + column_count, picks.end(), picks.begin())) {
    gradekit::fail({"With tie-break 2, breaktie takes the columns in turn, not at random.",
                    expected, "the same seven picks over and over", "in turn",
                    "!std::equal($results.begin() + 7, $results.end(), $results.begin())"});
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
  check_scores(in_the_open(0, Feature::next_ply_matters), 2, {.method = ScoreMethod::ply_n});
  for (int plies = 1; plies <= 3; ++plies) {
    check_in_the_open(plies, 1, {.method = ScoreMethod::ply_n});
  }
  check_scores(in_the_open(4, Feature::last_ply_matters), 1, {.method = ScoreMethod::ply_n});
}

TEST(plyn, deep) {
  const ScoreScope scope{.method = ScoreMethod::ply_n, .full_columns = true};
  check_scores(examples(Examples::deep), scope);
  for (const int plies : {5, 6, 7, 8, 9, 10}) {
    check_scores(in_narrow_play(plies, Feature::last_ply_matters, 1'000), 2, scope);
    check_scores(in_narrow_play(plies, Feature::next_ply_matters, 1'000), 1, scope);
  }
  for_all(questions(in_narrow_play(5, Feature::full_column, 150)),
          [](const Question& question) { expect_board_kept(question, ScoreMethod::ply_n); },
          {.trials = 4});
}

TEST(plyn, to_the_end) {
  const ScoreScope scope{.method = ScoreMethod::ply_n, .full_columns = true};
  for (int plies = 0; plies <= 4; ++plies) {
    check_scores(in_narrow_play(plies, Feature::full_column, 100), 2, scope);
  }
  for (const int empty_cells : {1, 2, 3, 6, 7}) {
    for (const int plies : {empty_cells, empty_cells + 1, cell_count}) {
      check_scores(in_the_endgame(plies, Feature::draw, empty_cells), 1, scope);
      check_scores(in_the_endgame(plies, Feature::last_cell_wins, empty_cells), 1, scope);
    }
  }
}

TEST(plyn, find_scores) {
  for (const int plies : {5, 6, 9}) {
    check_scores(in_narrow_play(plies, Feature::last_ply_matters, 1'000), 1,
                 {.method = ScoreMethod::find_scores});
    check_scores(in_narrow_play(plies, Feature::next_ply_matters, 1'000), 1,
                 {.method = ScoreMethod::find_scores});
  }
}

}  // namespace
}  // namespace connect4
