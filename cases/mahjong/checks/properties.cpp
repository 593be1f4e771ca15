#include "checks/properties.hpp"

#include <gradekit/generate.hpp>

#include "course/course_table.hpp"
#include "model/examples.hpp"

namespace mahjong {
namespace {

const gradekit::Cases<Turn> discard_examples("discard", read_turn);
const gradekit::Cases<Offer> selection_examples("selection", read_offer);
const gradekit::Cases<Robbery> rob_examples("rob", read_robbery);
const gradekit::Cases<Deal> deals("deal", read_deal);

student::ComputerOpponent opponent_with(const Hand& hand) {
  // The seat follows from the hand, so that all four come up and none needs a place in a report.
  const int seat = course::kind_of(hand.concealed.front()) % course::seat_count;
  student::ComputerOpponent opponent(std::string("Opponent"), 0, seat);
  student::set_hand(opponent, hand);
  return opponent;
}

}  // namespace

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

void expect_discard_examples() {
  gradekit::for_each(discard_examples.get(), [](const Turn& turn) {
    (deciding_rule(turn.hand) == 0 ? expect_valid_move : expect_best_discard)(turn);
  });
}

void expect_selection_examples() {
  gradekit::for_each(selection_examples.get(), expect_highest_selection);
}

void expect_rob_examples() {
  gradekit::for_each(rob_examples.get(), expect_rob);
}

void expect_whole_hands(Strictness strictness, int trials) {
  const auto play = [&](const Deal& deal) { expect_whole_hand(deal, strictness); };
  gradekit::for_each(deals.get(), play);
  gradekit::for_all(shuffled_deal, play, {.trials = trials});
}

}  // namespace mahjong
