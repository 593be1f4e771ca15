#include "model/verdicts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gradekit/show.hpp>
#include <gradekit/trial.hpp>

namespace zerosum {
namespace {

using gradekit::fail;
using gradekit::show;

/// Wide enough for float, and too narrow for rounding to two places.
constexpr double percentage_tolerance = 1e-3;

std::string show_percentages(const std::vector<double>& percentages) {
  std::string list;
  for (const double percentage : percentages) {
    list += fmt::format("{}{:.6g}", list.empty() ? "" : ", ", percentage);
  }
  return "{" + list + "}";
}

void expect_size(const Matrix& game, Side side, const Counts& counts) {
  const int moves = move_count(game, side);
  if (static_cast<int>(counts.size()) != moves) {
    const bool swapped = static_cast<int>(counts.size()) == move_count(game, other(side));
    fail({fmt::format("{}::getStrategy must give one count for each {}.", class_name(side),
                      side == Side::max ? "row" : "column"),
          fmt::format("a vector of size {}", moves),
          fmt::format("size {}: {}", counts.size(), show(counts)),
          swapped ? "sized for the opponent" : ""});
  }
}

/// A wrong way of thinking that would make this move, so that the mistake is recognised whatever
/// the tie-break. Empty if there is none.
std::string symptom_of(const Matrix& game, const Step& step, int move) {
  const auto is_best = [&](const Matrix& matrix, const Counts& counts, Side goal) {
    return std::ranges::count(best_moves(totals(matrix, step.side, counts), goal), move) > 0;
  };
  const Totals sums = totals(game, step.side, step.opponent);
  if (step.side == Side::max ? std::ranges::max(sums) <= 0 : std::ranges::min(sums) >= 0) {
    return move == 0 ? "the first move, when no total is in its favour" : "";
  }
  Counts favourite(step.opponent.size());
  favourite[std::ranges::max_element(step.opponent) - step.opponent.begin()] = 1;
  if (is_best(game, step.opponent, other(step.side))) {
    return "the worst move";
  }
  if (game.size() == game[0].size() && is_best(transposed(game), step.opponent, step.side)) {
    return "best in the transposed game";
  }
  if (is_best(game, Counts(step.opponent.size(), 1), step.side)) {
    return "best without the counts";
  }
  return is_best(game, favourite, step.side) ? "best against the favourite move" : "";
}

std::string any_of(Side side, const std::vector<int>& moves) {
  std::string text;
  for (const int move : moves) {
    text += (text.empty() ? "" : " or ") + move_name(side, move);
  }
  return text;
}

void expect_whole_history(const Match& match, const History& history) {
  if (history.size() != 2 * static_cast<std::size_t>(match.rounds)) {
    fail({"The match did not run to its end.", "", "", ""});
  }
  for (std::size_t index = 0; index < history.size(); ++index) {
    expect_size(match.game, index % 2 == 0 ? Side::max : Side::min, history[index]);
  }
}

bool is_strategy(const Counts& counts) {
  return std::ranges::min(counts) >= 0 && sum_of(counts) > 0;
}

void illustrate_gap(const Match& match, const History& history) {
  gradekit::Series gap{"your gap", {}};
  gradekit::Series allowed{"allowed", {}};
  for (int round = 10; round <= match.rounds; round += 5) {
    const auto last = static_cast<std::size_t>(2 * round - 1);
    const double x = round;
    gap.points.push_back({x, bracket(match.game, history[last - 1], history[last]).gap()});
    allowed.points.push_back({x, allowed_gap(match.game, round)});
  }
  gradekit::illustrate(gradekit::plot_picture("The gap as play goes on", "round", {gap, allowed}));
}

/// What the final counts miss, if anything.
std::optional<gradekit::Mismatch> find_miss(const Match& match, const Counts& rows,
                                            const Counts& columns, const ConvergenceGoal& goal) {
  if (!is_strategy(rows) || !is_strategy(columns)) {
    return {{"The counts are not a strategy.", "counts of the moves made",
             show(rows) + " and " + show(columns)}};
  }
  const Bracket ends = bracket(match.game, rows, columns);
  // A constant game allows no gap at all, but for the rounding of doubles.
  const double allowed = allowed_gap(match.game, match.rounds) + 1e-9;
  const std::string reached = fmt::format("max is sure of {:.2f}, and min of paying at most {:.2f}",
                                          ends.lower, ends.upper);
  if (goal.value && std::max(*goal.value - ends.lower, ends.upper - *goal.value) > allowed) {
    return {{"The strategies do not come near the value of the game.",
             fmt::format("both within {:.2f} of {:.2f}", allowed, *goal.value), reached}};
  }
  if (!goal.value && ends.gap() > allowed) {
    return {{"The strategies do not converge.", fmt::format("a gap of at most {:.2f}", allowed),
             fmt::format("a gap of {:.2f}: {}", ends.gap(), reached)}};
  }
  for (const Side side : {Side::max, Side::min}) {
    const std::vector<double>& range = side == Side::max ? goal.first_row : goal.first_column;
    const Counts& counts = side == Side::max ? rows : columns;
    const double share = 100.0 * counts[0] / sum_of(counts);
    if (!range.empty() && (share < range[0] || share > range[1])) {
      return {{fmt::format("The share of {} is outside the documented range.", move_name(side, 0)),
               fmt::format("{}% to {}%", range[0], range[1]), fmt::format("{:.1f}%", share)}};
    }
  }
  return std::nullopt;
}

}  // namespace

void expect_zero_counts(const Matrix& game, Side side, const Counts& counts) {
  expect_size(game, side, counts);
  if (counts != Counts(counts.size())) {
    fail({"A new player has made no move, so its counts must all be 0.",
          show(Counts(counts.size())), show(counts), "",
          "$result == std::vector<int>" + show(Counts(counts.size()))});
  }
}

void expect_one_added(const Matrix& game, const Step& step) {
  expect_size(game, step.side, step.before);
  expect_size(game, step.side, step.after);
  if (!move_between(step.before, step.after)) {
    const double added = sum_of(step.after) - sum_of(step.before);
    fail({fmt::format("{}::chooseMove must add exactly one to one count.", class_name(step.side)),
          show(step.before) + " with one count higher by 1", show(step.after),
          added > 1                   ? "adds more"
          : step.after == step.before ? "adds nothing"
                                      : "loses counts"});
  }
}

void expect_best_move(const Matrix& game, const Step& step) {
  expect_size(game, step.side, step.before);
  expect_size(game, step.side, step.after);
  const Totals sums = totals(game, step.side, step.opponent);
  const std::vector<int> best = best_moves(sums, step.side);
  const auto rose = [&](int move) { return step.after[move] > step.before[move]; };
  if (std::ranges::any_of(best, rose)) {
    return;
  }
  for (int move = 0; move < move_count(game, step.side); ++move) {
    if (rose(move)) {
      gradekit::note(
          fmt::format("Against the counts {} the totals are {}.", show(step.opponent), show(sums)));
      gradekit::illustrate(draw_choice(game, step.side, move, best));
      fail({fmt::format("{} did not play a move with the {} total.", class_name(step.side),
                        step.side == Side::max ? "largest" : "smallest"),
            fmt::format("{} (total {})", any_of(step.side, best), sums[best[0]]),
            fmt::format("{} (total {})", move_name(step.side, move), sums[move]),
            symptom_of(game, step, move),
            fmt::format("std::ranges::any_of(std::vector<int>{}, [&](int best) {{ return "
                        "$result.at(best) > std::vector<int>{}[best]; }})",
                        show(best), show(step.before))});
    }
  }
  expect_one_added(game, step);
}

void expect_percentages(const Counts& counts, const std::vector<double>& percentages) {
  const double moves = sum_of(counts);
  if (moves <= 0) {
    fail({"After a move the counts cannot all be 0, so they give no percentages.",
          "counts of the moves made", show(counts), ""});
  }
  std::vector<double> expected;
  for (const int count : counts) {
    expected.push_back(100.0 * count / moves);
  }
  const auto is_near = [&](const auto& change) {
    return std::ranges::equal(percentages, expected, [&](double actual, double right) {
      return std::abs(actual - change(right)) <= percentage_tolerance;
    });
  };
  if (is_near([](double right) { return right; })) {
    return;
  }
  const bool fractions = is_near([](double right) { return right / 100; });
  const bool truncated = is_near([](double right) { return std::floor(right); });
  const bool all_or_nothing = is_near([](double right) { return right < 100 ? 0.0 : 100.0; });
  fail({fmt::format("getPercentages does not fit the counts {}.", show(counts)),
        show_percentages(expected), show_percentages(percentages),
        fractions        ? "fractions"
        : truncated      ? "truncated"
        : all_or_nothing ? "0 or 100"
                         : "",
        fmt::format("reproduce::same($result, {}, 1e-5)", show(expected))});
}

std::optional<Step> first_wrong_move(const Match& match, const History& history) {
  expect_whole_history(match, history);
  Step step{Side::min,
            Counts(move_count(match.game, Side::max)),
            {},
            Counts(move_count(match.game, Side::min))};
  for (const Counts& counts : history) {
    step = {other(step.side), step.after, step.opponent, counts};
    const std::optional<int> move = move_between(step.before, step.after);
    if (!move ||
        std::ranges::count(best_moves(totals(match.game, step.side, step.opponent), step.side),
                           *move) == 0) {
      return step;
    }
  }
  return std::nullopt;
}

void expect_convergence(const Match& match, const History& history, const ConvergenceGoal& goal) {
  expect_whole_history(match, history);
  const Counts& rows = history[history.size() - 2];
  std::optional<gradekit::Mismatch> miss = find_miss(match, rows, history.back(), goal);
  const std::optional<Step> wrong = miss ? first_wrong_move(match, history) : std::nullopt;
  if (!wrong) {
    return;
  }
  gradekit::note(fmt::format("After {} rounds max's counts are {} and min's {}.", match.rounds,
                             show(rows), show(history.back())));
  const Totals sums = totals(match.game, wrong->side, wrong->opponent);
  gradekit::note(fmt::format(
      "The first wrong move: against {} the totals are {}, so {} is best,\nbut {}'s counts went "
      "from {} to {}.",
      show(wrong->opponent), show(sums), any_of(wrong->side, best_moves(sums, wrong->side)),
      class_name(wrong->side), show(wrong->before), show(wrong->after)));
  illustrate_gap(match, history);
  miss->symptom = "does not converge";
  fail(*miss);
}

}  // namespace zerosum
