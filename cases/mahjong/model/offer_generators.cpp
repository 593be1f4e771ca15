#include <algorithm>

#include "model/generators.hpp"

namespace mahjong {
namespace {

constexpr int waiting_size = 13;

/// The tiles that a claim of `discard` needs.
Kinds needed_for(int selection, int discard) {
  switch (selection) {
    case Player::KONG:
      return {discard, discard, discard};
    case Player::PUNG:
      return {discard, discard};
    case Player::CHOW2UP:
      return {discard + 1, discard + 2};
    case Player::CHOW2DOWN:
      return {discard - 1, discard - 2};
    case Player::CHOW2SIDES:
      return {discard - 1, discard + 1};
    default:
      return {};
  }
}

/// A 4, 5 or 6, so that each of its chows is of middle tiles.
int central_kind(Dice& dice) {
  const int suit = dice.between(0, 2);
  return suit * suit_size + dice.between(3, 5);
}

/// The claims that the hand could make in turn, less the pung that comes with every kong.
std::vector<int> claims_in(const Offer& offer) {
  std::vector<int> claims = legal_selections(offer.hand, offer.discard, true);
  claims.pop_back();
  if (std::ranges::count(claims, Player::KONG) > 0) {
    std::erase(claims, Player::PUNG);
  }
  return claims;
}

Offer offer_holding(Dice& dice, const Kinds& pool, const Kinds& held, int discard) {
  HandBuilder builder(dice, pool, waiting_size);
  builder.add(held);
  builder.fill_at_random();
  return {builder.hand(), course::tile_of(discard), 1};
}

/// Takes one tile out of a whole hand, and offers it.
Offer offer_last_tile(Dice& dice, const HandBuilder& builder) {
  Offer offer{builder.hand(), course::no_tile, dice.between(0, 1)};
  std::vector<Tile>& tiles = offer.hand.concealed;
  if (!tiles.empty()) {
    offer.discard = dice.pick(tiles);
    tiles.erase(std::ranges::find(tiles, offer.discard));
  }
  return offer;
}

Offer winning_offer(Dice& dice, const Kinds& pool, int melds) {
  return retry(
      [&] {
        HandBuilder builder(dice, dice.percent(30) ? in_one_suit(pool, dice) : pool, 14);
        builder.expose_melds(melds);
        builder.add_pairs(1);
        builder.add_sets(4 - melds);
        return offer_last_tile(dice, builder);
      },
      [](const Offer& offer) { return completes(offer.hand, offer.discard); });
}

/// A hand that is fishing for some other tile, or that pairs would cover but sets would not.
Offer near_miss_offer(Dice& dice, const Kinds& pool, int melds) {
  return retry(
      [&] {
        if (melds == 0 && dice.percent(30)) {
          HandBuilder builder(dice, pool, 14);
          builder.add_sets(dice.percent(50) ? 2 : 0);
          builder.add_pairs(builder.room() / 2);
          return offer_last_tile(dice, builder);
        }
        Offer offer = winning_offer(dice, pool, melds);
        offer.discard = course::tile_of(dice.pick(pool));
        return offer;
      },
      [](const Offer& offer) { return !completes(offer.hand, offer.discard); });
}

/// A hand that would win if a false run were a chow, or if special hands counted.
Offer false_win_offer(Dice& dice) {
  return retry(
      [&] {
        HandBuilder builder(dice, all_kinds(), 14);
        if (dice.percent(10)) {
          const Kinds orphans{0, 8, 9, 17, 18, 26, 27, 28, 29, 30, 31, 32, 33};
          builder.add(orphans);
          builder.add({dice.pick(orphans)});
        } else {
          builder.add(dice.percent(50) ? false_edge_run(dice) : false_honour_run(dice));
          builder.add_pairs(1);
          builder.add_sets(3);
        }
        return offer_last_tile(dice, builder);
      },
      [](const Offer& offer) { return !completes(offer.hand, offer.discard); });
}

Offer any_fishing_offer(Dice& dice) {
  if (dice.percent(25)) {
    return false_win_offer(dice);
  }
  const int melds = dice.percent(50) ? 0 : dice.between(1, 4);
  return dice.percent(65) ? winning_offer(dice, all_kinds(), melds)
                          : near_miss_offer(dice, all_kinds(), melds);
}

}  // namespace

Generator<Offer> offer_for(int selection) {
  return [selection](Dice& dice) {
    const std::vector<int> claims =
        selection == Player::PICKUP ? std::vector<int>() : std::vector<int>{selection};
    Offer offer = retry(
        [&] {
          const int discard = central_kind(dice);
          return offer_holding(dice, middle_kinds(), needed_for(selection, discard), discard);
        },
        [&](const Offer& candidate) { return claims_in(candidate) == claims; });
    offer.next = selection >= Player::PUNG ? dice.between(0, 1) : 1;
    return offer;
  };
}

Offer mahjong_offer(Dice& dice) {
  if (dice.percent(60)) {
    return winning_offer(dice, middle_kinds(), 0);
  }
  return retry([&] { return near_miss_offer(dice, middle_kinds(), 0); },
               [](const Offer& offer) { return legal_selections(offer).size() == 1; });
}

Offer out_of_turn_offer(Dice& dice) {
  Offer offer = offer_for(dice.between(Player::PICKUP, Player::CHOW2UP))(dice);
  offer.next = 0;
  return offer;
}

Offer odd_next_offer(Dice& dice) {
  Offer offer = offer_for(dice.between(Player::PICKUP, Player::CHOW2UP))(dice);
  offer.next = dice.pick(std::vector<int>{2, 3, 4, -1});
  return offer;
}

Offer contested_offer(Dice& dice) {
  const int higher = dice.between(Player::CHOW2DOWN, Player::MAHJONG);
  const int lower = dice.between(Player::CHOW2SIDES, higher - 1);
  const Offer offer = retry(
      [&] {
        if (higher == Player::MAHJONG) {
          Offer winning = winning_offer(dice, middle_kinds(), 0);
          winning.next = 1;
          return winning;
        }
        const int discard = central_kind(dice);
        Kinds held = needed_for(higher, discard);
        if (lower < Player::PUNG) {
          const Kinds more = needed_for(lower, discard);
          held.insert(held.end(), more.begin(), more.end());
        }
        return offer_holding(dice, middle_kinds(), held, discard);
      },
      [&](const Offer& candidate) {
        const std::vector<int> legal = legal_selections(candidate);
        return legal.front() == higher && std::ranges::count(legal, lower) > 0;
      });
  return shuffled(offer, dice);
}

Offer outer_offer(Dice& dice) {
  return retry(
      [&] {
        const int first = dice.pick(Kinds{0, 6, 9, 15, 18, 24});  // Of a 123 or a 789
        const int honour = dice.between(first_honour, course::kind_count - 1);
        Kinds tiles = dice.pick(std::vector<Kinds>{{first, first + 1, first + 2},
                                                   {first, first + 1, first + 2},
                                                   false_edge_run(dice),
                                                   false_edge_run(dice),
                                                   false_honour_run(dice),
                                                   false_honour_run(dice),
                                                   Kinds(dice.between(3, 4), honour)});
        dice.shuffle(tiles);
        const int discard = tiles.back();
        tiles.pop_back();
        return offer_holding(dice, all_kinds(), tiles, discard);
      },
      [](const Offer& offer) { return claims_in(offer).size() <= 1; });
}

Offer melds_offer(Dice& dice) {
  if (dice.percent(30)) {
    return winning_offer(dice, middle_kinds(), dice.between(1, 4));
  }
  return retry(
      [&] {
        const int discard = central_kind(dice);
        HandBuilder builder(dice, middle_kinds(), waiting_size);
        if (dice.percent(40)) {
          builder.expose(Meld::Kind::Pung, discard + dice.pick(Kinds{-1, 0, 0, 0, 1}));
        } else {
          builder.expose(Meld::Kind::Chow, discard - dice.between(0, 2));
        }
        builder.expose_melds(dice.between(0, 2));
        builder.add(Kinds(dice.between(0, 2), discard));
        builder.fill_at_random();
        return Offer{builder.hand(), course::tile_of(discard), dice.between(0, 1)};
      },
      [](const Offer& offer) { return claims_in(offer).size() <= 1; });
}

Offer any_offer(Dice& dice) {
  const std::vector<Generator<Offer>> generators{any_fishing_offer, any_fishing_offer, outer_offer,
                                                 contested_offer};
  Offer offer = shuffled(dice.pick(generators)(dice), dice);
  offer.next = dice.percent(70) ? 1 : 0;
  return offer;
}

Generator<Robbery> robbery_with_melds(int fewest, int most) {
  return [=](Dice& dice) {
    const int melds = dice.between(fewest, most);
    // With four melds the hand waits for a pair, so it cannot rob.
    const bool wins = melds < 4 && dice.percent(50);
    return retry([&] {
      const Offer offer = wins ? winning_offer(dice, middle_kinds(), melds)
                               : near_miss_offer(dice, middle_kinds(), melds);
      return Robbery{offer.hand, offer.discard};
    });
  };
}

Robbery any_robbery(Dice& dice) {
  const bool wins = dice.percent(50);
  return retry(
      [&] {
        const Offer offer = shuffled(any_fishing_offer(dice), dice);
        return Robbery{offer.hand, offer.discard};
      },
      [&](const Robbery& robbery) { return completes(robbery.hand, robbery.tile) == wins; });
}

}  // namespace mahjong
