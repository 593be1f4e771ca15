#include "harness/checks/cost/growth.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace gradekit {
namespace {

constexpr int size_count = 5;
constexpr int least_span = 8;

double order_at(int power, double size) {
  return std::pow(size, power) * std::log2(std::max(size, 2.0));
}

// A count below this proves nothing, however it has grown: that of the keys which are found in a
// filling table grows as n squared.
double least_telling(int power, double size) {
  constexpr double small_loops = 500;
  return order_at(power, size) + small_loops;
}

// One part's counts, at the first few sizes.
class PartHistory {
public:
  PartHistory(int power, std::span<const std::int64_t> sizes, std::vector<double> counts)
      : m_power(power), m_sizes(sizes), m_counts(std::move(counts)) {}

  // The power of n as which it grows, if that is too fast.
  std::optional<double> excess() const {
    const std::size_t last = m_counts.size() - 1;
    const double weight = m_counts[last] / least_telling(m_power, size(last));
    // A large count is evidence enough after two doublings, which spares a slow program the third.
    const double needed_span = (weight > 64 ? least_span / 2.0 : least_span) * 0.95;
    std::size_t steep_steps = 0;
    for (std::size_t first = last; weight > 1 && first-- > 0;) {
      steep_steps += is_steep(first, first + 1) ? 1 : 0;
      if (steep_steps >= 2 && 4 * steep_steps >= 3 * (last - first) && is_steep(first, last) &&
          size(last) / size(first) >= needed_span) {
        // The last count may be of a run that was cut short.
        return std::max(slope(first, last), slope(first, last - 1));
      }
    }
    return std::nullopt;
  }

private:
  double size(std::size_t at) const { return static_cast<double>(m_sizes[at]); }

  // The ups and downs of a tiny count are no steps.
  double count(std::size_t at) const {
    return std::max(m_counts[at], least_telling(m_power, size(at)) / 32);
  }

  bool is_steep(std::size_t from, std::size_t to) const {
    return count(to) / count(from) > std::cbrt(size(to) / size(from)) *
                                         order_at(m_power, size(to)) /
                                         order_at(m_power, size(from));
  }

  double slope(std::size_t from, std::size_t to) const {
    return std::log(count(to) / count(from)) / std::log(size(to) / size(from));
  }

  int m_power;
  std::span<const std::int64_t> m_sizes;
  std::vector<double> m_counts;
};

}  // namespace

std::optional<int> power_of_order(const std::string& order) {
  static const std::map<std::string, int> powers = {{"1", 0},       {"log n", 0}, {"n", 1},
                                                    {"n log n", 1}, {"n^2", 2},   {"n^3", 3}};
  const auto found = powers.find(order);
  return found == powers.end() ? std::nullopt : std::optional(found->second);
}

bool tells_from_next_power(std::int64_t low, std::int64_t high, int power) {
  if (high / least_span < std::max<std::int64_t>(low, 2)) {
    return false;
  }
  // The least work of each next power: a scan of a part of the range, a memmove of ints for each
  // item, three nested loops of which the last is vectorised, and four. More room for those four
  // would need sizes at which a cubic solution is too slow to count.
  constexpr std::array divisors = {16.0, 80.0, 48.0, 24.0};
  const double divisor = divisors.at(static_cast<std::size_t>(power));
  const std::vector<std::int64_t> sizes = sizes_within(low, high, power);
  // Loops may go a few steps short of n, or past it.
  const auto convicts = [&](double shift) {
    std::vector<double> counts;
    for (const std::int64_t size : sizes) {
      const double length = std::max(static_cast<double>(size) + shift, 0.0);
      counts.push_back(std::floor(std::pow(length, power + 1) / divisor));
      if (PartHistory(power, sizes, counts).excess()) {
        return true;
      }
    }
    return false;
  };
  return convicts(-3) && convicts(3);
}

std::optional<std::int64_t> sufficient_high_end(std::int64_t low, std::int64_t high, int power) {
  constexpr std::int64_t largest_unit = 100'000'000'000'000'000;
  for (std::int64_t unit = 10; unit <= largest_unit; unit *= 10) {
    for (std::int64_t end = unit; end < 10 * unit; end += unit) {
      if (end > high && tells_from_next_power(low, end, power)) {
        return end;
      }
    }
  }
  return std::nullopt;
}

std::vector<std::int64_t> sizes_within(std::int64_t low, std::int64_t high, int power) {
  // A sound method may be quadratic on inputs that are tiny beside the largest.
  constexpr std::int64_t widest_span = 64;
  low = std::max<std::int64_t>({low, 2, power > 0 ? high / widest_span : 0});
  const double span = static_cast<double>(high) / static_cast<double>(low);
  std::vector<std::int64_t> sizes = {low};
  for (int step = 1; step < size_count - 1; ++step) {
    sizes.push_back(
        std::llround(static_cast<double>(low) * std::pow(span, step / (size_count - 1.0))));
  }
  sizes.push_back(high);
  return sizes;
}

std::optional<FastPart> find_fast_part(int power, Measure measure,
                                       std::span<const std::int64_t> sizes,
                                       std::span<const Profile> profiles) {
  const double unit = measure == Measure::heap ? 8 : 1;
  const auto examine = [&](std::optional<CodePlace> place) -> std::optional<FastPart> {
    std::vector<double> counts;
    for (const Profile& profile : profiles) {
      counts.push_back(static_cast<double>(place ? profile.count_at(*place) : profile.total) /
                       unit);
    }
    const std::optional<double> seen = PartHistory(power, sizes, std::move(counts)).excess();
    return seen ? std::optional(FastPart{place, *seen}) : std::nullopt;
  };
  std::optional<FastPart> largest;
  auto most = static_cast<std::uint64_t>(
      std::min(1e18, order_at(power, static_cast<double>(sizes[profiles.size() - 1]))));
  for (const auto& [place, count] : profiles.back().counts) {
    if (const std::optional<FastPart> part = count > most ? examine(place) : std::nullopt) {
      largest = part;
      most = count;
    }
  }
  // A heap may have its peak at another moment for each size, when other places hold it.
  return largest || measure != Measure::heap ? largest : examine(std::nullopt);
}

std::string growth_in_words(double power, const std::string& name) {
  if (power < 0.75) {
    return "about as the square root of " + name;
  }
  if (power < 1.25) {
    return "in proportion to " + name;
  }
  if (power < 1.75) {
    return "about as " + name + " to the power 1.5";
  }
  return (power < 3.5 ? "as " : "faster than ") + name + (power < 2.5 ? " squared" : " cubed");
}

}  // namespace gradekit
