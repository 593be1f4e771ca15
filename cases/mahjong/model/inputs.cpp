#include "model/inputs.hpp"

#include <algorithm>
#include <cstddef>

namespace mahjong {
namespace {

using course::to_text;

/// `extra` is the tile on offer to a hand that waits, and absent when the hand is to discard.
std::optional<std::string> flaw_in(const Hand& hand, std::optional<Tile> extra) {
  const std::size_t size = hand.concealed.size() + 3 * hand.exposed.size();
  const std::size_t right_size = extra ? 13 : 14;
  if (size != right_size) {
    return "the hand has " + std::to_string(size) +
           " tiles, counting three for a meld, and needs " + std::to_string(right_size);
  }
  Counts counts = count_with_exposed(hand);
  if (extra) {
    ++counts[course::kind_of(*extra)];
  }
  for (int kind = 0; kind < course::kind_count; ++kind) {
    if (counts[kind] > course::copies_of_a_kind) {
      return "there are only four of " + to_text(course::tile_of(kind));
    }
  }
  if (extra && !kong_kinds(hand).empty()) {
    return "the hand would have made its kong on its own turn";
  }
  if (!extra && is_complete(count_kinds(hand.concealed))) {
    return "the hand has already won";
  }
  return std::nullopt;
}

std::optional<Meld> unrelated_pung(const Hand& hand, Tile offered) {
  for (int kind = course::kind_count - 1; kind >= 0; --kind) {
    const Tile tile = course::tile_of(kind);
    if (tile != offered && course::count_all(hand, tile) == 0) {
      return Meld{Meld::Kind::Pung, tile};
    }
  }
  return std::nullopt;
}

std::vector<Hand> simpler_hands(const Hand& hand, Tile offered) {
  std::vector<Hand> hands;
  std::vector<Tile> sorted = hand.concealed;
  std::ranges::sort(sorted);
  if (sorted != hand.concealed) {
    hands.push_back({sorted, hand.exposed});
  }
  const std::optional<Meld> filler = unrelated_pung(hand, offered);
  // Three tiles in a row, or nearly: all the triples would use up the budget for shrinking.
  using Picks = std::array<std::size_t, 3>;
  for (const Picks& picks : {Picks{0, 1, 2}, Picks{0, 1, 3}, Picks{0, 2, 3}, Picks{0, 2, 4}}) {
    for (std::size_t first = 0; filler && first + picks.back() < sorted.size(); ++first) {
      Hand smaller = hand;
      for (const std::size_t pick : picks) {
        smaller.concealed.erase(std::ranges::find(smaller.concealed, sorted[first + pick]));
      }
      smaller.exposed.push_back(*filler);
      hands.push_back(smaller);
    }
  }
  return hands;
}

template <class Question, class Answer>
std::vector<Question> with_simpler_hands(const Question& question, Tile offered,
                                         const Answer& answer) {
  std::vector<Question> questions;
  for (const Hand& hand : simpler_hands(question.hand, offered)) {
    Question candidate = question;
    candidate.hand = hand;
    if (!find_flaw(candidate) && answer(candidate) == answer(question)) {
      questions.push_back(candidate);
    }
  }
  return questions;
}

std::string describe_hand(const Hand& hand) {
  std::string text = "(m characters, p circles, s bamboo; 1z-4z winds, 5z-7z dragons)\n";
  text += "concealed  " + to_text(hand.concealed) + "\n";
  if (!std::ranges::is_sorted(hand.concealed)) {
    text += "in order  ";
    for (const Tile tile : hand.concealed) {
      text += " " + to_text(tile);
    }
    text += "\n";
  }
  if (!hand.exposed.empty()) {
    text += "exposed   " + to_text(Hand{{}, hand.exposed}) + "\n";
  }
  return text;
}

}  // namespace

std::optional<std::string> find_flaw(const Turn& turn) {
  return flaw_in(turn.hand, std::nullopt);
}

std::optional<std::string> find_flaw(const Offer& offer) {
  return flaw_in(offer.hand, offer.discard);
}

std::optional<std::string> find_flaw(const Robbery& robbery) {
  if (course::count_all(robbery.hand, robbery.tile) > 0) {
    return "all four of " + to_text(robbery.tile) + " are in the kong, so the hand can hold none";
  }
  return flaw_in(robbery.hand, robbery.tile);
}

std::vector<int> legal_selections(const Offer& offer) {
  return legal_selections(offer.hand, offer.discard, offer.next != 0);
}

int deciding_rule(const Hand& hand) {
  if (!kong_kinds(hand).empty()) {
    return 0;
  }
  const Counts counts = count_kinds(hand.concealed);
  int rule = 3;
  for (const Tile tile : hand.concealed) {
    rule = std::min(rule, rule_of(counts, course::kind_of(tile)));
  }
  return rule;
}

std::vector<Turn> simpler(const Turn& turn) {
  std::vector<Turn> turns = with_simpler_hands(
      turn, course::no_tile, [](const Turn& other) { return deciding_rule(other.hand); });
  if (turn.someone_fishing) {
    turns.push_back({turn.hand, false});
  }
  return turns;
}

std::vector<Offer> simpler(const Offer& offer) {
  return with_simpler_hands(offer, offer.discard,
                            [](const Offer& other) { return legal_selections(other).front(); });
}

std::vector<Robbery> simpler(const Robbery& robbery) {
  return with_simpler_hands(robbery, robbery.tile,
                            [](const Robbery& other) { return completes(other.hand, other.tile); });
}

std::string describe(const Turn& turn) {
  return describe_hand(turn.hand) + "fishing    " +
         (turn.someone_fishing ? "another player" : "nobody");
}

std::string describe(const Offer& offer) {
  return describe_hand(offer.hand) + "discard    " + to_text(offer.discard) + "\nnext       " +
         std::to_string(offer.next) + (offer.next != 0 ? " (your turn)" : " (not your turn)");
}

std::string describe(const Robbery& robbery) {
  return describe_hand(robbery.hand) + "to rob     " + to_text(robbery.tile);
}

}  // namespace mahjong
