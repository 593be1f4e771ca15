#include "harness/checks/generated/generator.hpp"

#include <rapidcheck/Gen.h>
#include <rapidcheck/gen/Numeric.h>

#include <algorithm>

#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

class EndChooser : public Chooser {
public:
  explicit EndChooser(bool takes_high) : m_takes_high(takes_high) {}

  std::int64_t count(std::int64_t low, std::int64_t high) override {
    return m_takes_high ? high : low;
  }
  Item item(const ValueRule& /*rule*/, std::int64_t low, std::int64_t high) override {
    return {count(low, high)};
  }

private:
  bool m_takes_high;
};

// Each input has a leaning of its own. Many mistakes show only when all of the numbers are
// negative, or all differ, which independent draws would seldom give.
class RandomChooser : public Chooser {
public:
  explicit RandomChooser(const rc::Random& random)
      : m_random(random),
        m_tie_percent(pick({0, 25, 33, 50})),
        m_end_percent(pick({0, 0, 15, 40})),
        m_part(pick({Part::all, Part::all, Part::all, Part::small, Part::small, Part::negative,
                     Part::positive})) {}

  std::int64_t count(std::int64_t low, std::int64_t high) override {
    return happens(m_end_percent) ? pick({low, high}) : between(low, high);
  }

  Item item(const ValueRule& rule, std::int64_t low, std::int64_t high) override {
    if (const std::vector<Item>& earlier = m_earlier[rule.kin];
        !earlier.empty() && happens(m_tie_percent)) {
      const Item& twin = earlier[static_cast<std::size_t>(between(0, std::ssize(earlier) - 1))];
      if (twin.number >= low && twin.number <= high) {
        return twin;
      }
    }
    const std::int64_t simplest = std::clamp<std::int64_t>(0, low, high);
    if (happens(m_end_percent)) {
      return {rule.choices.empty() ? pick({low, simplest, high}) : pick({low, high})};
    }
    if (!rule.choices.empty()) {
      return {between(low, high)};
    }
    const std::int64_t near = 9 * rule.unit;
    if (m_part == Part::small && low <= near && high >= -near) {
      return {between(std::max(low, -near), std::min(high, near))};
    }
    return {between(m_part == Part::positive && high > 0 ? std::max<std::int64_t>(low, 1) : low,
                    m_part == Part::negative && low < 0 ? std::min<std::int64_t>(high, -1) : high)};
  }

  void note(const ValueRule& rule, const Item& item) override {
    constexpr std::size_t most_remembered = 16;
    if (std::vector<Item>& earlier = m_earlier[rule.kin];
        !rule.is_measure && earlier.size() < most_remembered) {
      earlier.push_back(item);
    }
  }

private:
  enum class Part { all, small, negative, positive };

  // Unsigned, as a range may hold every 64-bit number. At the nominal size inRange is even.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    const auto start = static_cast<std::uint64_t>(low);
    const std::uint64_t size = std::max(static_cast<std::uint64_t>(high) - start + 1,
                                        static_cast<std::uint64_t>(high) - start);
    return static_cast<std::int64_t>(
        start +
        rc::gen::inRange<std::uint64_t>(0, size)(m_random.split(), rc::kNominalSize).value());
  }

  bool happens(int percent) { return between(0, 99) < percent; }

  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[between(0, std::ssize(values) - 1)];
  }

  rc::Random m_random;
  int m_tie_percent;
  int m_end_percent;
  Part m_part;
  std::map<std::string, std::vector<Item>> m_earlier;
};

}  // namespace

Fields generate_input(const Description& description, std::uint64_t seed, const std::string& id,
                      int trial) {
  if (trial < 2) {
    EndChooser ends(trial == 1);
    return fit(description, {}, ends);
  }
  const std::uint64_t check = std::stoull(digest_of(id).substr(0, 16), nullptr, 16);
  RandomChooser chooser(rc::Random({seed, check, static_cast<std::uint64_t>(trial), 0}));
  return fit(description, {}, chooser);
}

}  // namespace gradekit
