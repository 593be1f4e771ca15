#include "model/verdicts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gradekit/as_code.hpp>
#include <gradekit/trial.hpp>

namespace mahjong {
namespace {

using course::to_text;
using gradekit::Cell;
using gradekit::Colour;
using Row = std::vector<Cell>;

std::string name_of(int code, const std::vector<std::string>& names) {
  const bool known = code >= 0 && code < static_cast<int>(names.size());
  return fmt::format("{} ({})", known ? names[code] : "no such code", code);
}

std::string any_of(const Kinds& kinds) {
  std::string text;
  for (const int kind : kinds) {
    text += (text.empty() ? "" : kind == kinds.back() ? " or " : ", ");
    text += to_text(course::tile_of(kind));
  }
  return text;
}

bool includes(const Kinds& kinds, Tile tile) {
  return std::ranges::count(tiles_of(kinds), tile) > 0;
}

/// For a reproducer: that getDiscard names one of these.
std::string names_one_of(const std::vector<Tile>& tiles) {
  return fmt::format("std::ranges::count(std::vector<Tile>{}, $currentMove.tile) > 0",
                     gradekit::as_code(tiles));
}

std::string returns(int code) {
  return fmt::format("$result == {}", code);
}

Row row_of(std::vector<Tile> tiles, Colour fill) {
  std::ranges::sort(tiles);
  Row row;
  for (const Tile tile : tiles) {
    row.push_back({to_text(tile), fill});
  }
  return row;
}

std::vector<Row> rows_of(const Hand& hand) {
  std::vector<Row> rows{row_of(hand.concealed, Colour::paper)};
  for (const Meld& meld : hand.exposed) {
    rows.resize(2);
    std::ranges::copy(row_of(course::tiles_of(meld), Colour::grey), std::back_inserter(rows[1]));
  }
  return rows;
}

gradekit::Picture draw_waiting(const Hand& hand, Tile tile) {
  std::vector<Row> rows = rows_of(hand);
  rows[0].push_back({"+", Colour::none, gradekit::Shape::Kind::text});
  rows[0].push_back({to_text(tile), Colour::yellow});
  return gradekit::grid_picture(fmt::format("{}, offered {}", to_text(hand), to_text(tile)), rows);
}

void illustrate_choice(const Hand& hand, const Kinds& right, Tile chosen) {
  std::vector<Tile> tiles = hand.concealed;
  std::ranges::sort(tiles);
  Row row;
  for (const Tile tile : tiles) {
    const Colour other = tile == chosen ? Colour::red : Colour::paper;
    row.push_back({to_text(tile), includes(right, tile) ? Colour::green : other});
  }
  gradekit::illustrate(gradekit::grid_picture(
      fmt::format("You chose {} (red); {} is right (green)", to_text(chosen), any_of(right)),
      {row}));
}

void expect_held(const Hand& hand, Tile tile) {
  if (course::count_concealed(hand, tile) > 0) {
    return;
  }
  const bool unset = tile == course::no_tile;
  gradekit::fail({unset ? "getDiscard put no tile in currentMove.tile."
                        : "getDiscard named a tile that is not in the concealed hand.",
                  "one of the concealed tiles", to_text(tile), unset ? "no tile" : "not held",
                  names_one_of(hand.concealed)});
}

std::string why_kept(const Counts& counts, int kind) {
  if (counts[kind] >= 2) {
    return "is in a pair or pung";
  }
  if (is_in_chow(counts, kind)) {
    return "is in a chow";
  }
  return neighbour_distance(counts, kind) == 1
             ? "is only a half single, with a neighbour next to it"
             : "is only a half single, with a neighbour two away";
}

void note_arrangement_without(Counts counts, int discard) {
  --counts[discard];
  std::string kept;
  Kinds uncovered;
  for (const Kinds& part : best_arrangement(counts)) {
    if (part.size() == 1) {
      uncovered.push_back(part[0]);
    } else {
      kept += " " + to_text(tiles_of(part));
    }
  }
  gradekit::note(fmt::format("Without {}, the best arrangement is{} and leaves {} uncovered.",
                             to_text(course::tile_of(discard)), kept.empty() ? " empty" : kept,
                             uncovered.empty() ? "nothing" : to_text(tiles_of(uncovered))));
}

/// Whether the kind would have a neighbour if a suit ran on into the next, or back to its own 1.
bool has_false_neighbour(const Counts& counts, int kind) {
  return std::ranges::any_of(Kinds{-2, -1, 1, 2}, [&](int offset) {
    const int place = kind % suit_size + offset;
    const int onward = kind + offset;
    const int around = kind - kind % suit_size + (place + suit_size) % suit_size;
    return kind < first_honour && (place < 0 || place >= suit_size) &&
           (counts[around] > 0 || (onward >= 0 && counts[onward] > 0));
  });
}

/// The reason, and the symptom, for a held tile that is not among the best.
gradekit::Mismatch explain_discard(const Counts& counts, const BestDiscards& best, Tile tile) {
  const int chosen = course::kind_of(tile);
  const std::string right = to_text(course::tile_of(best.kinds.front()));
  gradekit::Mismatch mismatch{"", any_of(best.kinds), to_text(tile), "",
                              names_one_of(tiles_of(best.kinds))};
  if (best.rule == 3) {
    mismatch.message =
        fmt::format("Rule 3 decides: discarding {} leaves more tiles uncovered than discarding {}.",
                    to_text(tile), right);
    note_arrangement_without(counts, chosen);
    note_arrangement_without(counts, best.kinds.front());
    mismatch.symptom = "uncovers more";
    return mismatch;
  }
  const std::string reason = why_kept(counts, chosen);
  mismatch.message = fmt::format("Rule {} decides: {} is {}, while {} {}.", best.rule, right,
                                 best.rule == 1 ? "an unconditional single" : "a half single",
                                 to_text(tile), reason);
  // In the first two cases, which tile goes instead is a matter of tie-breaks.
  const bool has_false_run =
      std::ranges::all_of(best.kinds, [&](int kind) { return has_false_neighbour(counts, kind); });
  mismatch.symptom = best.kinds.front() >= first_honour ? "keeps a lone honour"
                     : has_false_run                    ? "keeps a tile at the end of a suit"
                                                        : reason;
  return mismatch;
}

std::string reason_for(int selection, Tile discard) {
  const auto holds = [&](int first, int second) {
    return fmt::format("it is your turn and you hold {} and {}",
                       to_text(Tile{discard.suit, discard.number + first}),
                       to_text(Tile{discard.suit, discard.number + second}));
  };
  switch (selection) {
    case Player::MAHJONG:
      return to_text(discard) + " completes four sets and a pair";
    case Player::KONG:
      return "you hold three of " + to_text(discard);
    case Player::PUNG:
      return "you hold two of " + to_text(discard);
    case Player::CHOW2UP:
      return holds(1, 2);
    case Player::CHOW2DOWN:
      return holds(-2, -1);
    case Player::CHOW2SIDES:
      return holds(-1, 1);
    case Player::PICKUP:
      return "it is your turn and the concealed tiles make nothing with " + to_text(discard);
    default:
      return "it is not your turn and " + to_text(discard) + " makes no win, kong or pung";
  }
}

}  // namespace

void expect_valid(const Turn& turn, const Decision& decision) {
  const Tile tile = decision.tile;
  expect_held(turn.hand, tile);
  const Kinds kongs = kong_kinds(turn.hand);
  const std::string answer =
      fmt::format("{} with {}", name_of(decision.code, discard_codes), to_text(tile));
  if (!kongs.empty() && !includes(kongs, tile)) {
    illustrate_choice(turn.hand, kongs, tile);
    const bool discards = decision.code == Player::DISCARD;
    gradekit::fail({"The hand can make a kong, so getDiscard must make it and name its tile.",
                    any_of(kongs), answer, discards ? "misses a kong" : "names another tile",
                    names_one_of(tiles_of(kongs))});
  }
  const int code = code_for(turn.hand, tile, turn.someone_fishing);
  if (decision.code != code) {
    const std::vector<std::string> reasons{
        "is a discard, as the hand can make no kong", "makes a kong while nobody is fishing",
        "reveals a kong while someone is fishing", "extends a pung while someone is fishing"};
    gradekit::fail(
        {fmt::format("getDiscard returned the wrong code: {} {}.", to_text(tile), reasons[code]),
         name_of(code, discard_codes), name_of(decision.code, discard_codes),
         fmt::format("{} for {}", decision.code, code),
         // Another kong may need another code.
         kongs.size() > 1 ? "" : returns(code)});
  }
}

void expect_best(const Turn& turn, const Decision& decision) {
  expect_held(turn.hand, decision.tile);
  const Counts counts = count_kinds(turn.hand.concealed);
  const BestDiscards best = best_discards(counts);
  if (!includes(best.kinds, decision.tile)) {
    illustrate_choice(turn.hand, best.kinds, decision.tile);
    gradekit::fail(explain_discard(counts, best, decision.tile));
  }
}

void expect_legal(const Offer& offer, int selection) {
  if (std::ranges::count(legal_selections(offer), selection) == 0) {
    expect_highest(offer, selection);
  }
}

void expect_highest(const Offer& offer, int selection) {
  const std::vector<int> legal = legal_selections(offer);
  if (selection != legal.front()) {
    const bool is_legal = std::ranges::count(legal, selection) > 0;
    gradekit::fail(
        {fmt::format("The move that you returned is {}. The right one is {}, because {}.",
                     is_legal ? "legal, but not the highest" : "not legal here",
                     selection_codes[legal.front()], reason_for(legal.front(), offer.discard)),
         name_of(legal.front(), selection_codes), name_of(selection, selection_codes), "",
         returns(legal.front())});
  }
}

void expect_legal(const Robbery& robbery, int code) {
  if (code != Player::WONT_ROB) {
    expect_robs_to_win(robbery, code);
  }
}

void expect_robs_to_win(const Robbery& robbery, int code) {
  const bool wins = completes(robbery.hand, robbery.tile);
  const int right = wins ? Player::ROBBED_KONG : Player::WONT_ROB;
  if (code != right) {
    gradekit::fail({fmt::format("{} {} four sets and a pair.", to_text(robbery.tile),
                                wins ? "completes" : "does not complete"),
                    name_of(right, rob_codes), name_of(code, rob_codes), "", returns(right)});
  }
}

gradekit::Picture draw(const Turn& turn) {
  return gradekit::grid_picture("The hand " + to_text(turn.hand), rows_of(turn.hand));
}

gradekit::Picture draw(const Offer& offer) {
  return draw_waiting(offer.hand, offer.discard);
}

gradekit::Picture draw(const Robbery& robbery) {
  return draw_waiting(robbery.hand, robbery.tile);
}

}  // namespace mahjong
