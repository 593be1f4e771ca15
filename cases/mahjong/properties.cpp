#include "properties.hpp"

#include <fmt/core.h>

#include <gradekit/checks.hpp>

#include "course/course_table.hpp"
#include "interface.hpp"
#include "verdicts.hpp"

namespace mahjong {

/// Hands that one opponent is given, one after the other.
struct TurnsInARow {
  std::vector<Turn> turns;
};

std::string describe(const TurnsInARow& row) {
  std::string text = "One opponent is asked about each of these hands in turn:";
  for (const Turn& turn : row.turns) {
    text += "\n" + course::to_text(turn.hand);
  }
  return text;
}

std::vector<TurnsInARow> simpler(const TurnsInARow& row) {
  std::vector<TurnsInARow> rows;
  for (std::size_t place = 0; row.turns.size() > 1 && place < row.turns.size(); ++place) {
    rows.push_back(row);
    rows.back().turns.erase(rows.back().turns.begin() + static_cast<std::ptrdiff_t>(place));
  }
  return rows;
}

std::vector<Deal> simpler(const Deal& /*deal*/) {
  return {};
}

namespace {

const gradekit::Cases<Turn> discard_examples("discard", read_turn);
const gradekit::Cases<Offer> selection_examples("selection", read_offer);
const gradekit::Cases<Robbery> rob_examples("rob", read_robbery);
const gradekit::Cases<Deal> deals("deal", read_deal);

template <class Question, class Body>
void ask_all(const Generator<Question>& generate, int trials, const Body& body) {
  const rc::Gen<Question> questions = [generate](rc::Random random, int /*size*/) {
    Dice dice(random.next());
    return rc::shrinkable::shrinkRecur(generate(dice), [](const Question& question) {
      return rc::seq::fromContainer(simpler(question));
    });
  };
  gradekit::for_all(questions, body, {.trials = trials});
}

student::ComputerOpponent opponent_with(const Hand& hand) {
  // The seat follows from the hand, so that all four come up and none needs a place in a report.
  const int seat = course::kind_of(hand.concealed.front()) % course::seat_count;
  student::ComputerOpponent opponent(std::string("Opponent"), 0, seat);
  student::set_hand(opponent, hand);
  return opponent;
}

Decision ask(const student::ComputerOpponent& opponent, const Turn& turn) {
  Moves move{course::no_tile};
  const int code = opponent.getDiscard(turn.someone_fishing, move);
  return {code, move.tile};
}

void expect_valid_move(const Turn& turn) {
  expect_valid(turn, ask(opponent_with(turn.hand), turn));
}

void expect_best_discard(const Turn& turn) {
  expect_best(turn, ask(opponent_with(turn.hand), turn));
}

void expect_highest_selection(const Offer& offer) {
  expect_highest(offer, opponent_with(offer.hand).getPlayerSelection(offer.discard, offer.next));
}

void expect_rob(const Robbery& robbery) {
  expect_robs_to_win(robbery, opponent_with(robbery.hand).determineCanRob(robbery.tile));
}

}  // namespace

void expect_valid_moves(const Generator<Turn>& turns, int trials) {
  ask_all(turns, trials, &expect_valid_move);
}

void expect_best_discards(const Generator<Turn>& turns, int trials) {
  ask_all(turns, trials, &expect_best_discard);
}

void expect_best_discards_in_a_row(const Generator<Turn>& turns, int trials) {
  const auto three = [&](Dice& dice) {
    return TurnsInARow{{turns(dice), turns(dice), turns(dice)}};
  };
  ask_all<TurnsInARow>(three, trials, [](const TurnsInARow& row) {
    student::ComputerOpponent opponent(std::string("Opponent"), 0, 0);
    for (const Turn& turn : row.turns) {
      student::set_hand(opponent, turn.hand);
      expect_best(turn, ask(opponent, turn));
    }
  });
}

void expect_highest_selections(const Generator<Offer>& offers, int trials) {
  ask_all(offers, trials, &expect_highest_selection);
}

void expect_robbing(const Generator<Robbery>& robberies, int trials) {
  ask_all(robberies, trials, &expect_rob);
}

void expect_whole_hands(Standard standard, int trials) {
  const auto play = [&](const Deal& deal) { expect_whole_hand(deal, standard); };
  gradekit::for_each(deals.get(), play);
  const auto shuffled_deal = [](Dice& dice) {
    const int seed = dice.between(1, 999'999);
    return Deal{fmt::format("The hand that `mahjong {}` plays", seed), course::shuffled_wall(seed)};
  };
  ask_all<Deal>(shuffled_deal, trials, play);
}

void expect_constructor_passes_arguments() {
  const student::ComputerOpponent opponent(std::string("West"), 2000, 2);
  gradekit::expect_equal(opponent.getName(), std::string("West"));
  gradekit::expect_equal(opponent.getScore(), 2000);
  gradekit::expect_equal(opponent.getId(), 2);
}

void expect_discard_examples() {
  gradekit::for_each(discard_examples.get(), [](const Turn& turn) {
    (deciding_rule(turn.hand) == 0 ? expect_valid_move : expect_best_discard)(turn);
  });
}

void expect_selection_examples() {
  gradekit::for_each(selection_examples.get(), &expect_highest_selection);
}

void expect_rob_examples() {
  gradekit::for_each(rob_examples.get(), &expect_rob);
}

}  // namespace mahjong
