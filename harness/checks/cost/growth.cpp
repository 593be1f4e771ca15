#include "harness/checks/cost/growth.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>

#include "harness/util/text.hpp"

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

// A step is 8 bytes of heap, or one turn of a loop. But a turn of memmove, strlen and their kin
// handles up to 128 bytes.
double steps_per_count(Measure measure, std::string_view function) {
  if (measure == Measure::heap) {
    return 1.0 / 8;
  }
  return contains(function, " __mem") || contains(function, " __str") ? 8 : 1;
}

// One part's counts, at the first few sizes.
class PartHistory {
public:
  PartHistory(int power, Measure measure, std::span<const std::int64_t> sizes,
              std::vector<double> counts)
      : m_power(power),
        m_is_heap(measure == Measure::heap),
        m_sizes(sizes),
        m_counts(std::move(counts)),
        m_last(m_counts.size() - 1) {}

  // The power of n as which it grows, if that is too fast.
  std::optional<double> excess() const {
    const double weight = m_counts[m_last] / least_telling(m_power, size(m_last));
    // A large count is evidence enough after two doublings, and a vast one at any size. That spares
    // a slow program the larger runs.
    const bool is_large = weight > 64;
    const bool is_vast = is_large && m_counts[m_last] > 1e7;
    if (weight <= 1 || (m_last < 3 && !is_vast)) {
      return std::nullopt;
    }
    const double needed_span = (is_large ? least_span / 2.0 : least_span) * 0.95;
    std::size_t steep_steps = 0;
    std::size_t after_first_steep = m_last;
    for (std::size_t first = m_last; first-- > 0;) {
      if (is_steep(first, first + 1)) {
        ++steep_steps;
        after_first_steep = first + 1;
      }
      if (steep_steps >= 2 && (4 * steep_steps >= 3 * (m_last - first) || still_leaps()) &&
          is_steep(first, m_last) && size(m_last) / size(first) >= needed_span &&
          (m_power == 0 || is_curve(first, is_vast ? first : after_first_steep))) {
        return power_from(first);
      }
    }
    return std::nullopt;
  }

private:
  double size(std::size_t at) const { return static_cast<double>(m_sizes[at]); }

  // The ups and downs of a tiny count are no steps.
  double tiny(std::size_t at) const { return least_telling(m_power, size(at)) / 32; }
  double count(std::size_t at) const { return std::max(m_counts[at], tiny(at)); }

  bool is_steep(std::size_t from, std::size_t to) const {
    return count(to) / count(from) > std::cbrt(size(to) / size(from)) *
                                         order_at(m_power, size(to)) /
                                         order_at(m_power, size(from));
  }

  double slope(std::size_t from, std::size_t to) const {
    return std::log(count(to) / count(from)) / std::log(size(to) / size(from));
  }

  // A heap that may not grow has no excuse in the level stretches between a table's leaps.
  bool still_leaps() const {
    return m_is_heap && m_power == 0 && m_last + 1 == size_count &&
           (is_steep(m_last - 2, m_last - 1) || is_steep(m_last - 1, m_last));
  }

  // What a step adds, for each unit that it adds to the order.
  double rate(std::size_t from) const {
    return (count(from + 1) - count(from)) /
           (order_at(m_power, size(from + 1)) - order_at(m_power, size(from)));
  }

  // A part that starts late is steep at first, but then goes on in a straight line. A higher power
  // is there at `first` already, and its rate still rises in the steps from `settled` on.
  bool is_curve(std::size_t first, std::size_t settled) const {
    bool rises = false;
    for (std::size_t at = settled + 1; at < m_last; ++at) {
      rises = rises || rate(at) > std::max(rate(at - 1), 0.0) * std::cbrt(size(at + 1) / size(at));
    }
    return rises && m_counts[first] > tiny(first) && slope(first, m_last) > m_power + 0.8;
  }

  double power_from(std::size_t first) const {
    // The steps up to the one in which a part starts say nothing of how it grows.
    while (first + 1 < m_last && (m_counts[first] <= tiny(first) || !is_steep(first, first + 1))) {
      ++first;
    }
    const double seen = slope(first, m_last);
    if (first + 1 == m_last) {
      return m_is_heap ? m_power + 1 : std::min(seen, m_power + 1.0);
    }
    if (m_is_heap) {
      // Leaps overstate it.
      return std::max(std::floor(seen + 0.25), std::min(seen, 1.0));
    }
    // The last run may have been cut short, and the earliest steps may be steeper than the rest.
    return std::min(std::max(seen, slope(first, m_last - 1)),
                    std::max(slope(m_last - 2, m_last - 1), slope(m_last - 1, m_last)));
  }

  int m_power;
  bool m_is_heap;
  std::span<const std::int64_t> m_sizes;
  std::vector<double> m_counts;
  std::size_t m_last;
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
  // The least work of each next power: a scan of a part of the range, two and three nested loops of
  // which the last is vectorised, and four. More room for those four would need sizes at which a
  // cubic solution is too slow to count.
  constexpr std::array divisors = {16.0, 80.0, 48.0, 24.0};
  const double divisor = divisors.at(static_cast<std::size_t>(power));
  const std::vector<std::int64_t> sizes = sizes_within(low, high, power);
  // Loops may go a few steps short of n, or past it.
  const auto convicts = [&](double shift) {
    std::vector<double> counts;
    for (const std::int64_t size : sizes) {
      const double length = std::max(static_cast<double>(size) + shift, 0.0);
      counts.push_back(std::floor(std::pow(length, power + 1) / divisor));
      if (PartHistory(power, Measure::instructions, sizes, counts).excess()) {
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
  constexpr std::int64_t widest_span = 16;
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
  const Profile& latest = profiles.back();
  const auto examine = [&](std::optional<CodePlace> place, double unit) -> std::optional<FastPart> {
    std::vector<double> counts;
    for (const Profile& profile : profiles) {
      counts.push_back(unit *
                       static_cast<double>(place ? profile.count_at(*place) : profile.total));
    }
    const auto seen = PartHistory(power, measure, sizes, std::move(counts)).excess();
    return seen ? std::optional(FastPart{place, *seen}) : std::nullopt;
  };
  std::optional<FastPart> largest;
  double most = order_at(power, static_cast<double>(sizes[profiles.size() - 1]));
  for (const auto& [place, count] : latest.counts) {
    const double unit = steps_per_count(measure, latest.function_of.at(place));
    const double steps = unit * static_cast<double>(count);
    if (const std::optional<FastPart> part = steps > most ? examine(place, unit) : std::nullopt) {
      largest = part;
      most = steps;
    }
  }
  // A heap may have its peak at another moment for each size, when other places hold it.
  return largest || measure != Measure::heap ? largest
                                             : examine(std::nullopt, steps_per_count(measure, ""));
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
