#include "model/hand_builder.hpp"

#include <algorithm>

namespace mahjong {
namespace {

constexpr int attempts = 40;

template <class Keep>
Kinds kinds_where(const Keep& keep) {
  Kinds kinds;
  for (int kind = 0; kind < course::kind_count; ++kind) {
    if (keep(kind)) {
      kinds.push_back(kind);
    }
  }
  return kinds;
}

bool is_numbered(int kind, int low, int high) {
  const int number = kind % suit_size + 1;
  return kind < first_honour && number >= low && number <= high;
}

bool contains(const Kinds& kinds, int kind) {
  return std::ranges::find(kinds, kind) != kinds.end();
}

}  // namespace

Kinds middle_kinds() {
  return kinds_where([](int kind) { return is_numbered(kind, 2, 8); });
}

Kinds edge_kinds() {
  return kinds_where([](int kind) { return is_numbered(kind, 1, 3) || is_numbered(kind, 7, 9); });
}

Kinds middle_and_honour_kinds() {
  return kinds_where([](int kind) { return is_numbered(kind, 2, 8) || kind >= first_honour; });
}

Kinds all_kinds() {
  return kinds_where([](int /*kind*/) { return true; });
}

Kinds in_one_suit(const Kinds& pool, Dice& dice) {
  const int suit = dice.between(0, 2);
  return kinds_where([&](int kind) { return kind / suit_size == suit && contains(pool, kind); });
}

Kinds false_edge_run(Dice& dice) {
  const bool wraps = dice.percent(50);
  const int suit_start = dice.between(0, wraps ? 2 : 1) * suit_size;
  const int first = dice.between(suit_size - 2, suit_size - 1);
  Kinds run;
  for (int place = first; place < first + 3; ++place) {
    run.push_back(suit_start + (wraps ? place % suit_size : place));
  }
  return run;
}

Kinds false_honour_run(Dice& dice) {
  // Runs within the winds and within the dragons fool the most solutions, so they come up most.
  const int first = first_honour + dice.pick(Kinds{-2, -1, 0, 0, 1, 1, 2, 3, 4, 4, 4});
  return {first, first + 1, first + 2};
}

HandBuilder::HandBuilder(Dice& dice, Kinds pool, int size)
    : m_dice(dice), m_pool(std::move(pool)), m_room(size) {}

bool HandBuilder::fits(const Kinds& kinds, int most_copies) const {
  return static_cast<int>(kinds.size()) <= m_room && std::ranges::all_of(kinds, [&](int kind) {
           return m_used[kind] + std::ranges::count(kinds, kind) <= most_copies;
         });
}

void HandBuilder::add(const Kinds& kinds) {
  if (!fits(kinds, course::copies_of_a_kind)) {
    return;
  }
  for (const int kind : kinds) {
    ++m_concealed[kind];
    ++m_used[kind];
    --m_room;
  }
}

void HandBuilder::expose(Meld::Kind kind, int first) {
  m_exposed.push_back({kind, course::tile_of(first)});
  for (const Tile tile : course::tiles_of(m_exposed.back())) {
    ++m_used[course::kind_of(tile)];
  }
  m_room -= 3;
}

void HandBuilder::expose_melds(int count) {
  for (int exposed = 0; exposed < count; ++exposed) {
    const Kinds set = pick_set(m_dice.pick(m_pool));
    const Meld::Kind alike = m_dice.percent(30) ? Meld::Kind::Kong : Meld::Kind::Pung;
    expose(set[0] == set[1] ? alike : Meld::Kind::Chow, set[0]);
  }
}

int HandBuilder::pick_anchor() {
  return m_dice.pick(!m_anchors.empty() && m_dice.percent(60) ? m_anchors : m_pool);
}

Kinds HandBuilder::pick_set(int kind) {
  const int first = kind - m_dice.between(0, 2);
  if (m_dice.percent(80) && starts_chow(first) && contains(m_pool, first) &&
      contains(m_pool, first + 2)) {
    return {first, first + 1, first + 2};
  }
  return {kind, kind, kind};
}

void HandBuilder::add_overlapping_combinations(int spare) {
  for (int attempt = 0; attempt < attempts && m_room > spare; ++attempt) {
    const int anchor = pick_anchor();
    Kinds combination = pick_set(anchor);
    if (combination[0] == combination[1] && m_dice.percent(65)) {
      combination.pop_back();
    }
    Kinds lacking;
    Counts reusable = m_concealed;
    for (const int kind : combination) {
      if (reusable[kind]-- <= 0) {
        lacking.push_back(kind);
      }
    }
    if (static_cast<int>(lacking.size()) <= m_room - spare && fits(lacking, 3)) {
      add(lacking);
      m_anchors.insert(m_anchors.end(), lacking.begin(), lacking.end());
    }
  }
}

void HandBuilder::add_sets(int count) {
  for (int attempt = 0; attempt < attempts && count > 0; ++attempt) {
    const Kinds set = pick_set(pick_anchor());
    if (fits(set, course::copies_of_a_kind)) {
      add(set);
      m_anchors.insert(m_anchors.end(), set.begin(), set.end());
      --count;
    }
  }
}

void HandBuilder::add_pairs(int count) {
  for (int attempt = 0; attempt < attempts && count > 0; ++attempt) {
    const int kind = m_dice.pick(pick_set(pick_anchor()));
    if (fits({kind, kind}, 3)) {
      add({kind, kind});
      m_anchors.push_back(kind);
      --count;
    }
  }
}

void HandBuilder::add_singles(int rule, int count) {
  for (int attempt = 0; attempt < attempts && count > 0; ++attempt) {
    const int kind = m_dice.pick(m_pool);
    const int partner = kind + m_dice.between(1, 2);
    const int found = m_concealed[kind] == 0 ? rule_of(m_concealed, kind) : 3;
    if (found == rule && fits({kind}, 3)) {
      add({kind});
      --count;
    } else if (found == 1 && count >= 2 && contains(m_pool, partner) && m_concealed[partner] == 0 &&
               fits({kind, partner}, 3)) {
      // Two tiles that are only each other's neighbours.
      add({kind, partner});
      count -= 2;
    }
  }
}

void HandBuilder::fill_at_random() {
  for (int attempt = 0; attempt < attempts && m_room > 0; ++attempt) {
    add({m_dice.pick(m_pool)});
  }
}

Hand HandBuilder::hand() const {
  Hand hand{{}, m_exposed};
  for (int kind = 0; kind < course::kind_count; ++kind) {
    hand.concealed.insert(hand.concealed.end(), m_concealed[kind], course::tile_of(kind));
  }
  return hand;
}

}  // namespace mahjong
