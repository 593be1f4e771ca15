#include "properties.hpp"

#include <fmt/core.h>

#include <gradekit/checks.hpp>
#include <numeric>

#include "examples.hpp"
#include "interface.hpp"
#include "verdicts.hpp"

namespace zerosum {
namespace {

const gradekit::Cases<Moves> example_steps("step", read_step);
const gradekit::Cases<KnownGame> known_games("game", read_known_game);

template <class Input, class Body>
void for_all(const Generator<Input>& generate, int trials, const Body& body) {
  const rc::Gen<Input> inputs = [generate](rc::Random source, int /*size*/) {
    Random random(source.next());
    return rc::shrinkable::shrinkRecur(generate(random), [](const Input& input) {
      return rc::seq::fromContainer(simpler(input));
    });
  };
  gradekit::for_all(inputs, body, {.trials = trials});
}

template <class Body>
void with_new_player(const Moves& moves, const Body& body) {
  if (moves.side == Side::max) {
    body(student::MaxPlayer(moves.game));
  } else {
    body(student::MinPlayer(moves.game));
  }
}

void make_moves(const Moves& moves, Demand demand) {
  with_new_player(moves, [&](const auto& player) {
    Step step{moves.side, {}, {}, player.getStrategy()};
    for (const Counts& opponent : moves.opponent) {
      player.chooseMove(opponent);
      step = {moves.side, opponent, step.after, player.getStrategy()};
      if (demand == Demand::percentages) {
        expect_percentages(step.after, player.getPercentages());
      }
      if (demand == Demand::one_added || demand == Demand::both) {
        expect_one_added(moves.game, step);
      }
      if (demand == Demand::best_move || demand == Demand::both) {
        expect_best_move(moves.game, step);
      }
    }
  });
}

History play(const Match& match) {
  student::MaxPlayer max(match.game);
  student::MinPlayer min(match.game);
  gradekit::note(
      "In each round of play_rounds, max answers min's counts and then min answers max's.");
  return student::play_rounds(max, min, match.rounds);
}

}  // namespace

void expect_derived(Side side) {
  const std::string expected = fmt::format("class {} : public Player", class_name(side));
  if (!(side == Side::max ? student::max_derives() : student::min_derives())) {
    gradekit::fail(
        {class_name(side) + " does not derive from Player.", expected, "", "not derived"});
  }
  if (!(side == Side::max ? student::max_derives_publicly() : student::min_derives_publicly())) {
    gradekit::fail(
        {class_name(side) + " derives from Player, but not publicly.", expected, "", "not public"});
  }
}

void expect_zero_at_first(const Generator<Moves>& inputs, int trials) {
  const auto unmoved = [&](Random& random) {
    Moves moves = inputs(random);
    moves.opponent.clear();
    return moves;
  };
  for_all<Moves>(unmoved, trials, [](const Moves& moves) {
    with_new_player(moves, [&](const auto& player) {
      expect_zero_counts(moves.game, moves.side, player.getStrategy());
    });
  });
}

void expect_moves(const Generator<Moves>& inputs, Demand demand, int trials) {
  for_all(inputs, trials, [&](const Moves& moves) { make_moves(moves, demand); });
}

void expect_separate_counts() {
  const Matrix game{{4, -3}, {-5, 12}};
  const Matrix other_game{{-5, 12}, {4, -3}};
  for (const Side side : {Side::max, Side::min}) {
    // With these counts, the two games have different best moves.
    const Counts opponent{1, 0};
    with_new_player({side, game, {}}, [&](const auto& first) {
      with_new_player({side, other_game, {}}, [&](const auto& second) {
        const Counts idle = second.getStrategy();
        const Counts before = first.getStrategy();
        first.chooseMove(opponent);
        gradekit::expect_equal(second.getStrategy(), idle,
                               "One player's move changed the counts of another.");
        const Counts after = first.getStrategy();
        if (after == before) {
          expect_one_added(game, {side, opponent, before, after});
        }
        with_new_player({side, game, {}}, [&](const auto& third) {
          third.chooseMove(opponent);
          gradekit::expect_equal(
              after, third.getStrategy(),
              "A player moves differently once another exists for another game.");
        });
      });
    });
  }
}

void expect_long_count() {
  constexpr int batches = 11;
  constexpr int batch = 6000;
  student::MaxPlayer player(Matrix{{1}});
  const Counts before = player.getStrategy();
  for (int count = 0; count < batches; ++count) {
    student::repeat_move(player, Counts{1}, batch);
  }
  const Counts after = player.getStrategy();
  const double counted = std::accumulate(after.begin(), after.end(), 0.0) -
                         std::accumulate(before.begin(), before.end(), 0.0);
  gradekit::expect_equal(counted, batches * batch, "The counts do not add up to the moves made.");
}

void expect_converging(const Generator<Match>& matches, int trials) {
  for_all(matches, trials, [](const Match& match) { expect_convergence(match, play(match), {}); });
}

void expect_best_moves_in_play(const Generator<Match>& matches, int trials) {
  for_all(matches, trials, [](const Match& match) {
    if (const std::optional<Step> wrong = first_wrong_move(match, play(match))) {
      expect_one_added(match.game, *wrong);
      expect_best_move(match.game, *wrong);
    }
  });
}

void expect_example_steps(Side side) {
  std::vector<Moves> steps = example_steps.get();
  std::erase_if(steps, [&](const Moves& moves) { return moves.side != side; });
  gradekit::for_each(steps, [](const Moves& moves) { make_moves(moves, Demand::best_move); });
}

void expect_known_games(Games games) {
  std::vector<KnownGame> chosen = known_games.get();
  std::erase_if(chosen, [&](const KnownGame& known) {
    const bool has_ranges = !known.goal.first_row.empty() || !known.goal.first_column.empty();
    return has_ranges != (games == Games::with_ranges);
  });
  gradekit::for_each(chosen, [](const KnownGame& known) {
    expect_convergence(known.match, play(known.match), known.goal);
  });
}

}  // namespace zerosum
