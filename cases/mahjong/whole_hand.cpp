#include "whole_hand.hpp"

#include <gradekit/trial.hpp>
#include <string>

#include "course/course_table.hpp"
#include "interface.hpp"
#include "verdicts.hpp"

namespace mahjong {
namespace {

/// Sits at the table, passes each question on to the student's opponent, and judges the answer.
class Proxy : public Player {
public:
  Proxy(const std::string& name, int seat, Standard standard)
      : Player(name, 0, seat), m_opponent(name, 0, seat), m_standard(standard) {}

  int getDiscard(bool playerFishing, Moves& currentMove) override {
    const Turn turn{course::Dealer::hand(*this), playerFishing};
    return ask(turn, [&] {
      const int code = m_opponent.getDiscard(playerFishing, currentMove);
      expect_valid(turn, {code, currentMove.tile});
      if (m_standard == Standard::best && code == DISCARD) {
        expect_best(turn, {code, currentMove.tile});
      }
      return code;
    });
  }

  int getPlayerSelection(Tile lastDiscard, int next) override {
    const Offer offer{course::Dealer::hand(*this), lastDiscard, next};
    return ask(offer, [&] {
      const int selection = m_opponent.getPlayerSelection(lastDiscard, next);
      expect_legal(offer, selection);
      if (m_standard == Standard::best) {
        expect_highest(offer, selection);
      }
      return selection;
    });
  }

  int determineCanRob(Tile selectedTile) override {
    const Robbery robbery{course::Dealer::hand(*this), selectedTile};
    return ask(robbery, [&] {
      const int code = m_opponent.determineCanRob(selectedTile);
      expect_legal(robbery, code);
      if (m_standard == Standard::best) {
        expect_robs_to_win(robbery, code);
      }
      return code;
    });
  }

private:
  /// Whatever ends the trial, a crash included, the report shows the question.
  template <class Question, class Call>
  int ask(const Question& question, const Call& call) {
    try {
      const std::string text = course::to_text(question.hand);
      if (text != m_given) {
        student::give(m_opponent, question.hand);
        m_given = text;
      }
      return call();
    } catch (...) {
      gradekit::note(getName() + " was asked:\n" + describe(question));
      gradekit::illustrate(draw(question));
      throw;
    }
  }

  student::ComputerOpponent m_opponent;
  Standard m_standard;
  std::string m_given;  ///< The hand that the opponent holds
};

class Nobody : public course::Spectator {
public:
  void see(const course::Event& /*event*/) override {}
};

}  // namespace

void expect_whole_hand(const Deal& deal, Standard standard) {
  Proxy east("East", 0, standard);
  Proxy south("South", 1, standard);
  Proxy west("West", 2, standard);
  Proxy north("North", 3, standard);
  Nobody nobody;
  course::play_hand({&east, &south, &west, &north}, deal.wall, nobody);
}

}  // namespace mahjong
