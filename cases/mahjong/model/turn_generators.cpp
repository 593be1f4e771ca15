#include <algorithm>

#include "course/course_table.hpp"
#include "model/generators.hpp"

namespace mahjong {
namespace {

constexpr int hand_size = 14;

/// Fills new hands from `pool` until one is accepted. Nobody is fishing.
template <class Fill, class Accept>
Turn build_until(Dice& dice, const Kinds& pool, const Fill& fill, const Accept& accept) {
  const auto build = [&] {
    HandBuilder builder(dice, pool, hand_size);
    fill(builder);
    return Turn{builder.hand(), false};
  };
  return retry(build, accept);
}

/// Fills the hand with combinations and, as the rule needs, singles and half singles.
void finish_for_rule(HandBuilder& builder, int rule, Dice& dice) {
  const int singles = rule == 1 ? dice.pick(Kinds{1, 1, 1, 2}) : 0;
  const int halves = rule == 3 ? 0 : dice.between(rule == 2 ? 1 : 0, 3);
  builder.add_overlapping_combinations(singles + halves);
  builder.add_singles(2, halves);
  builder.add_singles(1, builder.room());
  builder.add_singles(2, builder.room());
}

bool is_quick_discard(const Turn& turn, int rule) {
  return deciding_rule(turn.hand) == rule && count_combinations(turn.hand) <= few_combinations;
}

Turn build_turn(Dice& dice, const Kinds& pool, int rule, int melds) {
  const auto fill = [&](HandBuilder& builder) {
    builder.expose_melds(melds);
    finish_for_rule(builder, rule, dice);
  };
  return build_until(dice, pool, fill,
                     [&](const Turn& turn) { return is_quick_discard(turn, rule); });
}

/// A hand in which all or part of a false run is often the only right discard. A solution that
/// takes the run for real throws something else.
Turn build_false_run_turn(Dice& dice, const Kinds& pool, Kinds (*false_run)(Dice&)) {
  const auto fill = [&](HandBuilder& builder) {
    Kinds run = false_run(dice);
    dice.shuffle(run);
    run.resize(dice.between(2, 3));
    builder.add(run);
    // A paired tile is no right discard, but still looks like a neighbour of the others.
    for (const int kind : run) {
      if (dice.percent(30)) {
        builder.add({kind});
      }
    }
    finish_for_rule(builder, dice.between(2, 3), dice);
  };
  return build_until(dice, pool, fill, [](const Turn& turn) {
    return is_quick_discard(turn, 1) || is_quick_discard(turn, 2);
  });
}

/// The share of the hand's kinds that are right discards.
double share_right(const Turn& turn) {
  const Counts counts = count_kinds(turn.hand.concealed);
  const auto held = std::ranges::count_if(counts, [](int count) { return count > 0; });
  return static_cast<double>(best_discards(counts).kinds.size()) / static_cast<double>(held);
}

/// Whether no single would be left if exposed tiles counted as neighbours.
bool exposed_tiles_mislead(const Turn& turn) {
  const Counts concealed = count_kinds(turn.hand.concealed);
  const Counts all = count_with_exposed(turn.hand);
  return std::ranges::none_of(best_discards(concealed).kinds,
                              [&](int kind) { return rule_of(all, kind) == 1; });
}

void add_kong(HandBuilder& builder, KongBy way, int kind) {
  if (way == KongBy::revealing) {
    builder.add({kind, kind, kind, kind});
  } else {
    builder.expose(Meld::Kind::Pung, kind);
    builder.add({kind});
  }
}

Turn build_kong_turn(Dice& dice, const Kinds& pool, const std::vector<KongBy>& ways, int melds) {
  return retry(
      [&] {
        HandBuilder builder(dice, pool, hand_size);
        const int melds_before = dice.between(0, melds);
        builder.expose_melds(melds_before);
        for (const KongBy way : ways) {
          add_kong(builder, way, dice.between(0, course::kind_count - 1));
        }
        builder.expose_melds(melds - melds_before);
        builder.add_overlapping_combinations(dice.between(0, 4));
        builder.fill_at_random();
        return Turn{builder.hand(), dice.percent(50)};
      },
      [&](const Turn& turn) { return kong_kinds(turn.hand).size() == ways.size(); });
}

KongBy either_way(Dice& dice) {
  return dice.percent(50) ? KongBy::revealing : KongBy::extending;
}

}  // namespace

int count_combinations(const Hand& hand) {
  const Counts counts = count_kinds(hand.concealed);
  constexpr std::array<int, 5> pairs_and_pungs{0, 0, 1, 4, 10};
  int total = 0;
  for (int kind = 0; kind < course::kind_count; ++kind) {
    total += pairs_and_pungs[counts[kind]];
    total += starts_chow(kind) ? counts[kind] * counts[kind + 1] * counts[kind + 2] : 0;
  }
  return total;
}

Generator<Turn> turn_by_rule(int rule) {
  return [rule](Dice& dice) { return build_turn(dice, middle_kinds(), rule, 0); };
}

Turn covered_turn(Dice& dice) {
  const auto fill = [&](HandBuilder& builder) {
    builder.add_sets(dice.percent(80) ? 2 : 0);
    builder.add_pairs(builder.room() / 2);
  };
  return build_until(dice, middle_kinds(), fill, [](const Turn& turn) {
    return is_quick_discard(turn, 3) && share_right(turn) < 0.6;
  });
}

Turn tangled_turn(Dice& dice) {
  // One suit is three times as likely as another, and gets most of the tiles.
  Kinds pool = middle_kinds();
  const Kinds favoured = in_one_suit(pool, dice);
  pool.insert(pool.end(), favoured.begin(), favoured.end());
  pool.insert(pool.end(), favoured.begin(), favoured.end());
  return retry([&] { return build_turn(dice, pool, 3, 0); },
               [](const Turn& turn) { return share_right(turn) < 0.3; });
}

Turn dense_turn(Dice& dice) {
  const Kinds pool = in_one_suit(middle_kinds(), dice);
  return build_until(dice, pool, std::mem_fn(&HandBuilder::fill_at_random), [](const Turn& turn) {
    const int combinations = count_combinations(turn.hand);
    return deciding_rule(turn.hand) == 3 && combinations > 32 && combinations <= 40 &&
           share_right(turn) < 0.6;
  });
}

Turn honours_turn(Dice& dice) {
  const Kinds pool = middle_and_honour_kinds();
  return dice.percent(70) ? build_false_run_turn(dice, pool, false_honour_run)
                          : build_turn(dice, pool, dice.between(1, 2), 0);
}

Turn edges_turn(Dice& dice) {
  return dice.percent(70) ? build_false_run_turn(dice, edge_kinds(), false_edge_run)
                          : build_turn(dice, edge_kinds(), dice.between(1, 2), 0);
}

Turn outer_rule3_turn(Dice& dice) {
  Kinds pool = all_kinds();
  const Kinds edges = edge_kinds();
  pool.insert(pool.end(), edges.begin(), edges.end());
  const auto fill = [&](HandBuilder& builder) {
    const Kinds run = dice.percent(50) ? false_edge_run(dice) : false_honour_run(dice);
    if (dice.percent(25)) {
      // Without a tile of its pair, this would be covered if the run were a chow.
      const int paired = dice.pick(run);
      for (const int kind : run) {
        builder.add(Kinds(kind == paired ? 2 : 3, kind));
      }
      builder.add_pairs(3);
    } else if (dice.percent(40)) {
      // Every tile of the false run is in a true combination too.
      for (const int kind : run) {
        builder.add(Kinds(dice.between(2, 3), kind));
      }
    }
    finish_for_rule(builder, 3, dice);
  };
  return build_until(dice, pool, fill, [](const Turn& turn) {
    return is_quick_discard(turn, 3) && share_right(turn) < 0.6;
  });
}

Turn melds_turn(Dice& dice) {
  const int melds = dice.between(1, 4);
  // Two concealed tiles in a combination would be a win.
  const int rule = dice.between(1, melds == 4 ? 2 : 3);
  if (melds < 4 && dice.percent(20)) {
    // Four alike, but one is in a chow, so there is no kong.
    const Kinds pool = middle_kinds();
    const auto fill = [&](HandBuilder& builder) {
      const int suit = dice.between(0, 2);
      const int first = suit * suit_size + dice.between(1, 5);
      builder.expose(Meld::Kind::Chow, first);
      builder.add(Kinds(3, first + dice.between(0, 2)));
      finish_for_rule(builder, rule, dice);
    };
    return build_until(dice, pool, fill,
                       [&](const Turn& turn) { return is_quick_discard(turn, rule); });
  }
  if (melds < 4 && dice.percent(30)) {
    return retry([&] { return build_turn(dice, middle_kinds(), 1, melds); }, exposed_tiles_mislead);
  }
  return build_turn(dice, middle_kinds(), rule, melds);
}

Turn unsorted_turn(Dice& dice) {
  return shuffled(build_turn(dice, middle_kinds(), dice.between(1, 3), 0), dice);
}

Turn any_discard_turn(Dice& dice) {
  const auto deal = [](Dice& same_dice) {
    return build_until(same_dice, all_kinds(), std::mem_fn(&HandBuilder::fill_at_random),
                       [](const Turn& turn) { return is_quick_discard(turn, 1); });
  };
  const auto built = [](Dice& same_dice) {
    const Kinds pool = same_dice.percent(30) ? in_one_suit(all_kinds(), same_dice) : all_kinds();
    const int rule = same_dice.between(pool.size() == suit_size ? 2 : 1, 3);
    return build_turn(same_dice, pool, rule, same_dice.between(0, 3));
  };
  const std::vector<Generator<Turn>> generators{deal,         built,      built,           built,
                                                honours_turn, edges_turn, outer_rule3_turn};
  return shuffled(with_fishing(dice.pick(generators))(dice), dice);
}

Generator<Turn> with_fishing(const Generator<Turn>& turns) {
  return [turns](Dice& dice) { return Turn{turns(dice).hand, dice.percent(50)}; };
}

Generator<Turn> kong_turn(KongBy way, bool someone_fishing) {
  return [=](Dice& dice) {
    const int other_melds = way == KongBy::extending ? dice.between(0, 2) : 0;
    return Turn{build_kong_turn(dice, middle_kinds(), {way}, other_melds).hand, someone_fishing};
  };
}

Turn several_kongs_turn(Dice& dice) {
  std::vector<KongBy> ways{either_way(dice), either_way(dice)};
  if (dice.percent(20)) {
    ways.push_back(either_way(dice));
  }
  return shuffled(build_kong_turn(dice, middle_kinds(), ways, 0), dice);
}

Turn any_kong_turn(Dice& dice) {
  const KongBy way = either_way(dice);
  return shuffled(build_kong_turn(dice, all_kinds(), {way}, dice.between(0, 3)), dice);
}

Deal shuffled_deal(Dice& dice) {
  const int seed = dice.between(1, 999'999);
  return {"The hand that `mahjong " + std::to_string(seed) + "` plays",
          course::shuffled_wall(seed)};
}

}  // namespace mahjong
