#include <gradekit/trial.hpp>
#include <string>

#include "checks/properties.hpp"
#include "course/course_table.hpp"

namespace mahjong {
namespace {

/// Sits at the table, passes each question on to the student's opponent, and judges the answer.
class JudgedOpponent : public Player {
public:
  JudgedOpponent(const std::string& name, int seat, Strictness strictness)
      : Player(name, 0, seat), m_opponent(name, 0, seat), m_strictness(strictness) {}

  int getDiscard(bool playerFishing, Moves& currentMove) override {
    const Turn turn{pass_hand(), playerFishing};
    const int code = m_opponent.getDiscard(playerFishing, currentMove);
    judge(turn, [&] {
      expect_valid(turn, {code, currentMove.tile});
      if (m_strictness == Strictness::best_moves && code == DISCARD) {
        expect_best(turn, {code, currentMove.tile});
      }
    });
    return code;
  }

  int getPlayerSelection(Tile lastDiscard, int next) override {
    const Offer offer{pass_hand(), lastDiscard, next};
    const int selection = m_opponent.getPlayerSelection(lastDiscard, next);
    judge(offer, [&] {
      m_strictness == Strictness::best_moves ? expect_highest(offer, selection)
                                             : expect_legal(offer, selection);
    });
    return selection;
  }

  int determineCanRob(Tile selectedTile) override {
    const Robbery robbery{pass_hand(), selectedTile};
    const int code = m_opponent.determineCanRob(selectedTile);
    judge(robbery, [&] {
      m_strictness == Strictness::best_moves ? expect_robs_to_win(robbery, code)
                                             : expect_legal(robbery, code);
    });
    return code;
  }

private:
  /// Done before every question, so that the calls shown for a crash include the hand.
  const Hand& pass_hand() {
    const Hand& hand = course::Dealer::hand(*this);
    student::set_hand(m_opponent, hand);
    return hand;
  }

  /// Notes stay for the whole hand, so only the question that fails may leave one.
  template <class Question, class Verdict>
  void judge(const Question& question, const Verdict& verdict) {
    if (gradekit::attempt(verdict)) {
      gradekit::note(getName() + " was asked:\n" + describe(question));
      gradekit::illustrate(draw(question));
      verdict();
    }
  }

  student::ComputerOpponent m_opponent;
  Strictness m_strictness;
};

class IdleSpectator : public course::Spectator {
public:
  void see(const course::Event& /*event*/) override {}
};

}  // namespace

void expect_whole_hand(const Deal& deal, Strictness strictness) {
  JudgedOpponent east("East", 0, strictness);
  JudgedOpponent south("South", 1, strictness);
  JudgedOpponent west("West", 2, strictness);
  JudgedOpponent north("North", 3, strictness);
  IdleSpectator spectator;
  course::play_hand({&east, &south, &west, &north}, deal.wall, spectator);
}

}  // namespace mahjong
