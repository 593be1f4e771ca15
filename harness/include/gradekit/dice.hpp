#pragma once

// Random choices for building inputs. The distributions of <random> and std::shuffle differ between
// standard libraries, so with them a seed would not give every student the same inputs.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <random>
#include <stdexcept>

namespace gradekit {

/// Gives the same choices for a seed with every compiler and every version of gradekit. A choice
/// among no values throws std::invalid_argument.
///
/// C++ leaves open the order in which a call's arguments are evaluated, so roll at most once among
/// them. A braced list is safe.
class Dice {
public:
  explicit Dice(std::uint64_t seed) : m_seed(seed), m_engine(seed) {}

  std::uint64_t seed() const { return m_seed; }

  /// From `low` to `high` inclusive.
  int between(int low, int high) {
    return static_cast<int>(low + roll(std::int64_t{high} - low + 1));
  }
  /// From 0 to `count` - 1.
  int below(int count) { return static_cast<int>(roll(count)); }
  bool one_in(int count) { return below(count) == 0; }
  /// True in `chance` of 100 calls.
  bool percent(int chance) { return below(100) < chance; }

  /// A copy of one item of a vector, array or string.
  template <class List>
  typename List::value_type pick(const List& list) {
    return list[static_cast<std::size_t>(roll(std::ssize(list)))];
  }

  template <class List>
  void shuffle(List& list) {
    for (auto size = std::ssize(list); size > 1; --size) {
      std::iter_swap(list.begin() + (size - 1), list.begin() + roll(size));
    }
  }

private:
  std::int64_t roll(std::int64_t count) {
    if (count <= 0) {
      throw std::invalid_argument("gradekit::Dice was given an empty range or list to choose from");
    }
    return static_cast<std::int64_t>(m_engine() % static_cast<std::uint64_t>(count));
  }

  std::uint64_t m_seed;
  std::mt19937_64 m_engine;
};

/// A function that builds one random input. <gradekit/generate.hpp> runs properties on these.
template <class Input>
using Generator = std::function<Input(Dice&)>;

}  // namespace gradekit
