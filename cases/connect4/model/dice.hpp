#pragma once

#include <cstdint>
#include <random>

namespace connect4 {

// Random choices that are the same with every standard library, as its distributions are not.
class Dice {
public:
  explicit Dice(std::uint64_t seed) : m_engine(seed) {}

  int below(std::size_t count) { return static_cast<int>(m_engine() % count); }
  int between(int low, int high) { return low + below(high - low + 1); }
  bool one_in(int count) { return below(count) == 0; }

  template <class List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }

private:
  std::mt19937_64 m_engine;
};

}  // namespace connect4
