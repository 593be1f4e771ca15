#pragma once

// Each generator tests one rule, so that one mistake fails one check. Unless its name or comment
// says otherwise, its hands are sorted, have no exposed meld, and hold only the numbers 2 to 8.
// Those named `any_` mix the rules: their hands are unsorted, with any tiles and melds.

#include "model/hand_builder.hpp"

namespace mahjong {

/// How many pairs, pungs and chows a hand has when copies of a tile make distinct ones. The time
/// of a plain exhaustive search grows steeply with this.
int count_combinations(const Hand& hand);
/// No turn that ends in a discard has more, except those of `dense_turn`.
inline constexpr int few_combinations = 24;

// Turns that end in a discard.
Generator<Turn> turn_by_rule(int rule);
/// Rule 3, where one arrangement covers every tile, and yet some discards are better than others.
Turn covered_turn(Dice& dice);
/// Rule 3, with long runs of linked combinations and few right tiles.
Turn tangled_turn(Dice& dice);
/// Rule 3, in one suit, with more combinations than an int has bits, but at most 40.
Turn dense_turn(Dice& dice);
/// Rules 1 and 2, with winds and dragons.
Turn honours_turn(Dice& dice);
/// Rules 1 and 2, at the ends of the suits.
Turn edges_turn(Dice& dice);
/// Rule 3, with winds, dragons and the ends of the suits.
Turn outer_rule3_turn(Dice& dice);
/// Any rule, with one to four melds whose tiles lie among the concealed ones.
Turn melds_turn(Dice& dice);
Turn unsorted_turn(Dice& dice);
/// Built hands, and hands dealt at random.
Turn any_discard_turn(Dice& dice);
/// The same turns, but half the time somebody is fishing.
Generator<Turn> with_fishing(const Generator<Turn>& turns);

// Turns that end in a kong, of any kind of tile. A hand that extends a pung may have other melds.
enum class KongBy { revealing, extending };
Generator<Turn> kong_turn(KongBy way, bool someone_fishing);
/// Unsorted, with two or three to choose from.
Turn several_kongs_turn(Dice& dice);
Turn any_kong_turn(Dice& dice);

/// Where `selection`, from PICKUP to KONG, is right and no other claim competes with it.
Generator<Offer> offer_for(int selection);
/// A fishing hand with a tile that wins, or with one that just fails to.
Offer mahjong_offer(Dice& dice);
/// A chow that it is not this player's turn to claim.
Offer out_of_turn_offer(Dice& dice);
/// In turn, with `next` other than 1.
Offer odd_next_offer(Dice& dice);
/// Unsorted, with two or more legal claims.
Offer contested_offer(Dice& dice);
/// True and false chows of honours and at the ends of the suits.
Offer outer_offer(Dice& dice);
/// Exposed melds hold tiles that would make a claim if they were concealed.
Offer melds_offer(Dice& dice);
/// Wins, near misses, and the offers of `outer_offer` and `contested_offer`.
Offer any_offer(Dice& dice);

/// A fishing hand, and a tile of which it holds none, since the other three are in the pung.
Generator<Robbery> robbery_with_melds(int fewest, int most);
/// Wins, near misses, and hands that win only with a false chow or as a special hand.
Robbery any_robbery(Dice& dice);

/// The wall that the `mahjong` program deals for some seed.
Deal shuffled_deal(Dice& dice);

}  // namespace mahjong
