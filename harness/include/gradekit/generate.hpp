#pragma once

// Properties over inputs that plain functions build and shrink:
//
//   Hand random_hand(gradekit::Dice& dice);
//   std::vector<Hand> simpler(const Hand& hand);  // beside Hand, as `describe` is
//
//   TEST(hand, score) { gradekit::for_all(random_hand, expect_score, {.trials = 50}); }

#include <concepts>
#include <type_traits>
#include <utility>
#include <vector>

#include "gradekit/checks.hpp"
#include "gradekit/dice.hpp"

namespace gradekit {

/// A RapidCheck generator of `make(dice)`. A failing input is replaced by the first one in the
/// vector `shrink(input)` that fails too, and so on until none does.
template <std::invocable<Dice&> Make, class Shrink>
auto generator(Make make, Shrink shrink) {
  using Input = std::decay_t<std::invoke_result_t<Make, Dice&>>;
  return rc::Gen<Input>(
      [make = std::move(make), shrink = std::move(shrink)](rc::Random random, int /*size*/) {
        Dice dice(random.next());
        return rc::shrinkable::shrinkRecur(Input(make(dice)), [shrink](const Input& input) {
          return rc::seq::fromContainer(shrink(input));
        });
      });
}

/// The same, shrunk by the `simpler(input)` beside the input's type. With none, it is not shrunk.
template <std::invocable<Dice&> Make>
auto generator(Make make) {
  return gradekit::generator(std::move(make), []<class Input>(const Input& input) {
    if constexpr (requires { simpler(input); }) {
      return simpler(input);
    } else {
      return std::vector<Input>();
    }
  });
}

/// Short for `for_all(generator(make), body, options)`.
template <std::invocable<Dice&> Make, class Body>
void for_all(Make make, const Body& body, const PropertyOptions& options = {}) {
  gradekit::for_all(gradekit::generator(std::move(make)), body, options);
}

}  // namespace gradekit
