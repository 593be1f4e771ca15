#pragma once

// Random deals almost never hold what is worth checking, so hands are built from their parts.

#include <gradekit/dice.hpp>
#include <vector>

#include "model/inputs.hpp"

namespace mahjong {

using gradekit::Dice;
using gradekit::Generator;

/// Numbers 2 to 8. A mistake about honours or the ends of a suit does not show on these, so it
/// costs nothing in the checks that use only them.
Kinds middle_kinds();
/// Numbers 1 to 3 and 7 to 9.
Kinds edge_kinds();
Kinds middle_and_honour_kinds();
Kinds all_kinds();
/// Those of `pool` in one ordinary suit.
Kinds in_one_suit(const Kinds& pool, Dice& dice);

/// Three kinds that look like a chow and are not one: 891m, or 89m1p.
Kinds false_edge_run(Dice& dice);
/// Likewise 123z, 345z or 9s12z.
Kinds false_honour_run(Dice& dice);

/// Fills a hand with tiles from a pool. A step that finds no room does nothing, so the caller must
/// test the result: see `retry`.
class HandBuilder {
public:
  /// `size` is 14 or 13, a meld counting as three.
  HandBuilder(Dice& dice, Kinds pool, int size);

  int room() const { return m_room; }
  /// All of them or none.
  void add(const Kinds& kinds);
  void expose(Meld::Kind kind, int first);
  void expose_melds(int count);

  /// Adds combinations until `spare` places are left, making no kong. Many reuse tiles that are
  /// already there, and so exclude each other.
  void add_overlapping_combinations(int spare);
  /// Adds sets and pairs that share no tile, but often lie among each other.
  void add_sets(int count);
  void add_pairs(int count);
  /// Adds tiles that fall under discard rule 1 or 2.
  void add_singles(int rule, int count);
  void fill_at_random();

  /// With the concealed tiles sorted.
  Hand hand() const;

private:
  bool fits(const Kinds& kinds, int most_copies) const;
  int pick_anchor();
  /// A chow of the pool through `kind` if one turns up, or else its pung.
  Kinds pick_set(int kind);

  Dice& m_dice;
  Kinds m_pool;
  int m_room;
  Counts m_concealed{};
  Counts m_used{};  ///< Concealed and exposed
  Kinds m_anchors;  ///< Tiles of the combinations so far
  std::vector<Meld> m_exposed;
};

/// Builds questions until one can come up in play and is accepted.
template <class Build, class Accept>
auto retry(const Build& build, const Accept& accept) {
  while (true) {
    auto question = build();
    if (!find_flaw(question) && accept(question)) {
      return question;
    }
  }
}

template <class Build>
auto retry(const Build& build) {
  return retry(build, [](const auto& /*question*/) { return true; });
}

/// The question with its concealed tiles in any order.
template <class Question>
Question shuffled(Question question, Dice& dice) {
  dice.shuffle(question.hand.concealed);
  return question;
}

}  // namespace mahjong
