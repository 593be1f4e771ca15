#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <gradekit/trial.hpp>
#include <numeric>
#include <set>

#include "MaxPlayer.hpp"
#include "MinPlayer.hpp"
#include "model/examples.hpp"
#include "model/generators.hpp"

namespace gradekit {

struct Failed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void fail(Mismatch mismatch) {  // NOLINT(performance-unnecessary-value-param)
  throw Failed(mismatch.message + " | " + mismatch.expected + " | " + mismatch.actual);
}
void note(std::string /*text*/) {}       // NOLINT(performance-unnecessary-value-param)
void illustrate(Picture /*picture*/) {}  // NOLINT(performance-unnecessary-value-param)

}  // namespace gradekit

namespace zerosum {
namespace {

const Matrix documented{{4, -3}, {-5, 12}};

template <class Action>
std::string outcome_of(const Action& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "passes";
}

History play(const Match& match) {
  MaxPlayer max(match.game);
  MinPlayer min(match.game);
  History history;
  for (int round = 0; round < match.rounds; ++round) {
    max.chooseMove(min.getStrategy());
    history.push_back(max.getStrategy());
    min.chooseMove(max.getStrategy());
    history.push_back(min.getStrategy());
  }
  return history;
}

template <class Input>
std::vector<Input> sample(const Generator<Input>& generate, std::size_t count = 100) {
  Dice dice(3);
  std::vector<Input> inputs(count);
  std::ranges::generate(inputs, [&] { return generate(dice); });
  return inputs;
}

TEST(Oracle, WorksTheDocumentedGame) {
  EXPECT_EQ(totals(documented, Side::max, {6, 4}), (Totals{12, 18}));
  EXPECT_EQ(totals(documented, Side::min, {5, 6}), (Totals{-10, 57}));
  EXPECT_EQ(best_moves({3, 1, 3, 1}, Side::min), (std::vector<int>{1, 3}));
  const Bracket optimum = bracket(documented, Counts{17, 7}, Counts{5, 3});
  EXPECT_DOUBLE_EQ(optimum.lower, 11.0 / 8);
  EXPECT_DOUBLE_EQ(optimum.upper, 11.0 / 8);
  EXPECT_DOUBLE_EQ(bracket(documented, Counts{1, 0}, Counts{1, 0}).gap(), 7);
}

TEST(Verdicts, AcceptAnyBestMoveAndShowTheTotalsOfAnother) {
  const Matrix game{{5}, {2}, {5}};
  const auto after = [&](const Counts& counts) {
    return outcome_of([&] {
      const Step step{Side::max, {2}, {0, 0, 0}, counts};
      expect_one_added(game, step);
      expect_best_move(game, step);
    });
  };
  EXPECT_EQ(after({1, 0, 0}), "passes");
  EXPECT_EQ(after({0, 0, 1}), "passes");
  EXPECT_EQ(after({0, 1, 0}),
            "MaxPlayer did not play a move with the largest total. | row 0 or row 2 (total 10) | "
            "row 1 (total 4)");
  for (const Counts& counts : {Counts{1, 0, 1}, Counts{2, 0, 0}, Counts{0, 0, 0}, Counts{1}}) {
    EXPECT_NE(after(counts), "passes");
  }
}

TEST(Verdicts, TakeFloatPercentagesButNotRoundedOnes) {
  EXPECT_NO_THROW(expect_percentages({1, 2}, {100.0F / 3, 200.0F / 3}));
  EXPECT_THROW(expect_percentages({1, 2}, {33.33, 66.67}), gradekit::Failed);
  EXPECT_THROW(expect_percentages({1, 0}, {100}), gradekit::Failed);
  EXPECT_THROW(expect_percentages({1}, {std::nan("")}), gradekit::Failed);
}

TEST(Verdicts, PassAMatchByItsGapOrByItsMoves) {
  const Match match{documented, 1000, ""};
  EXPECT_NO_THROW(expect_convergence(match, play(match), {100.0, {}, {}})) << "every move is best";
  History stubborn;
  for (int round = 1; round <= match.rounds; ++round) {
    stubborn.insert(stubborn.end(), 2, {round, 0});
  }
  EXPECT_THROW(expect_convergence(match, stubborn, {}), gradekit::Failed);
  stubborn[1998] = {708, 292};
  stubborn[1999] = {625, 375};
  EXPECT_NO_THROW(expect_convergence(match, stubborn, {})) << "the gap is small";
}

TEST(Reference, MakesOnlyBestMovesAndConverges) {
  for (const Generator<Match> matches : {square_match, oblong_match, special_match}) {
    for (const Match& match : sample(matches, 30)) {
      const History history = play(match);
      EXPECT_FALSE(first_wrong_move(match, history)) << describe(match);
      EXPECT_LE(bracket(match.game, history[history.size() - 2], history.back()).gap(),
                allowed_gap(match.game, match.rounds) + 1e-9)
          << describe(match);
    }
  }
}

TEST(Reference, ReachesTheDocumentedPercentages) {
  const History history = play({documented, 1000, ""});
  EXPECT_NEAR(history[1998][0], 705.5, 10.5);
  EXPECT_NEAR(history[1999][0], 629.5, 10.5);
}

TEST(Generators, KeepWithinWhatStudentsArePromised) {
  std::int64_t largest_total = 0;
  for (const Side side : {Side::max, Side::min}) {
    for (const Generator<Moves>& generator :
         std::vector<Generator<Moves>>{plain_moves(side), first_move, tied_moves(side),
                                       losing_moves(side), oblong_moves(side), extreme_moves}) {
      for (const Moves& moves : sample(generator)) {
        for (const std::vector<int>& row : moves.game) {
          ASSERT_LE(std::max(std::ranges::max(row), -std::ranges::min(row)), 100);
        }
        Counts before(move_count(moves.game, other(moves.side)));
        for (const Counts& counts : moves.opponent) {
          ASSERT_TRUE(std::ranges::equal(before, counts, std::less_equal())) << describe(moves);
          ASSERT_LE(std::accumulate(counts.begin(), counts.end(), 0), 1'000'000);
          largest_total =
              std::max(largest_total, std::ranges::max(totals(moves.game, moves.side, counts)));
          before = counts;
        }
      }
    }
  }
  EXPECT_GT(largest_total, 99'999'000);
}

TEST(Generators, ReachEveryShapeAndSortOfGame) {
  std::set<std::string> sorts;
  for (const Match& match : sample<Match>(oblong_match)) {
    const std::size_t rows = match.game.size();
    const std::size_t columns = match.game[0].size();
    sorts.insert(rows == 1 ? "row" : columns == 1 ? "column" : rows < columns ? "wide" : "tall");
  }
  for (const Match& match : sample<Match>(special_match)) {
    sorts.insert(match.name);
    if (match.name.ends_with("saddle point")) {
      std::vector<int> floors;
      std::vector<int> ceilings;
      std::ranges::transform(match.game, std::back_inserter(floors), std::ranges::min);
      std::ranges::transform(transposed(match.game), std::back_inserter(ceilings),
                             std::ranges::max);
      EXPECT_EQ(std::ranges::max(floors), std::ranges::min(ceilings)) << describe(match);
    }
  }
  EXPECT_EQ(sorts.size(), 4 + 5);
}

TEST(Examples, AreRefusedWithTheCause) {
  const auto refusal = [](const auto& read, const std::string& toml) {
    return outcome_of([&] { read(gradekit::Table::parse(toml, "cases.toml")); });
  };
  const std::string game = "name = 'x'\npayoffs = [[4, -3], [-5, 12]]\n";
  const std::vector<std::pair<std::string, std::string>> refusals{
      {refusal(read_known_game, "payoffs = [[1, 2], [3]]"), "the rows differ in length"},
      {refusal(read_known_game, "payoffs = [[101]]"), "from -100 to 100"},
      {refusal(read_known_game, game + "rows = [1, 1]\ncolumns = [5, 3]"), "from -0.5 to 1.375"},
      {refusal(read_known_game, game + "rows = [0, 0]\ncolumns = [5, 3]"), "not optimal"},
      {refusal(read_step, game + "player = 'max'\nagainst = [1]"), "expected 2 counts"},
      {refusal(read_step, game + "player = 'max'\nagainst = [6, 4]\nbest = [0]"),
       "the totals are {12, 18}, so the best moves are {1}"}};
  for (const auto& [message, cause] : refusals) {
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace zerosum
