#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "harness/checks/cost/growth.hpp"
#include "harness/checks/cost/hot_spot.hpp"

namespace gradekit {
namespace {

constexpr CodePlace step = 2;

// The growth in words of a program whose one step runs so often, beside a great deal of reading.
std::string growth_of(const std::string& order, const std::function<double(double)>& steps,
                      std::int64_t low = 2000, std::int64_t high = 32000,
                      Measure measure = Measure::instructions,
                      const std::string& function = "program main") {
  const int power = power_of_order(order).value();
  const std::vector<std::int64_t> sizes = sizes_within(low, high, power);
  std::vector<Profile> profiles;
  for (const std::int64_t size : sizes) {
    Profile& profile = profiles.emplace_back();
    profile.counts = {{1, 1'000'000'000 + (power > 0 ? 100'000 * size : 0)},
                      {step, static_cast<std::uint64_t>(steps(static_cast<double>(size)))}};
    profile.function_of = {{1, "program read"}, {step, function}};
    if (const auto part = find_fast_part(power, measure, sizes, profiles)) {
      EXPECT_EQ(part->place, step);
      return growth_in_words(part->power, "n");
    }
  }
  return "within";
}

// Of a table that starts with `room`, and grows by `factor` until it holds n items.
double room_for(double n, double room, double factor) {
  return room >= n ? room : room_for(n, room * factor, factor);
}

TEST(Growth, finds_the_next_order_behind_any_amount_of_other_work) {
  EXPECT_EQ(growth_of("n log n", [](double n) { return n * n / 1000; }), "as n squared");
  EXPECT_EQ(growth_of("n", [](double n) { return n * n + 50 * n; }), "as n squared");
  EXPECT_EQ(growth_of("log n", [](double n) { return n / 16; }), "in proportion to n");
  EXPECT_EQ(growth_of(
                "n^2", [](double n) { return n * n * n / 6; }, 16, 128),
            "as n cubed");
  EXPECT_EQ(growth_of(
                "n", [](double n) { return std::pow(1.3, n); }, 10, 90),
            "faster than n cubed");
}

TEST(Growth, passes_constants_and_logarithms) {
  EXPECT_EQ(growth_of("n", [](double n) { return 1e5 * n * std::log2(n); }), "within");
  EXPECT_EQ(growth_of("n log n", [](double n) { return n * std::pow(std::log2(n), 2); }), "within");
  EXPECT_EQ(growth_of(
                "1", [](double n) { return 1000 * std::log2(n); }, 1, 1'000'000'000),
            "within");
}

TEST(Growth, passes_a_table_that_grows_by_leaps_at_any_sizes) {
  for (const double factor : {1.5, 2.0, 3.0, 4.0, 5.0, 7.0, 8.0, 10.0}) {
    for (std::int64_t low = 1000; low < 10'000; low += 137) {
      const auto capacity = [&](double n) {
        return 100 * std::pow(factor, std::ceil(std::log(n) / std::log(factor)));
      };
      EXPECT_EQ(growth_of("n", capacity, low, 16 * low), "within") << factor << " from " << low;
    }
  }
}

TEST(Growth, passes_a_change_of_method_and_a_branch_that_is_taken_ever_more_often) {
  EXPECT_EQ(growth_of("n", [](double n) { return n < 5000 ? 3 : 900 * n; }), "within");
  EXPECT_EQ(growth_of("n", [](double n) { return n * n / 32000; }), "within");
}

TEST(Growth, passes_a_sound_method_that_starts_late_or_is_quadratic_up_to_a_cutoff) {
  for (const auto& [low, high] :
       {std::pair{2, 1000}, {1000, 8000}, {1000, 10'000}, {2000, 32'000}, {1000, 100'000}}) {
    for (double start = high; start > 10; start /= 1.08) {
      SCOPED_TRACE(testing::Message() << low << " to " << high << ", from " << start);
      for (const double constant : {10, 100, 400}) {
        const auto late = [&](double n) { return constant * std::max(n - start, 0.0); };
        EXPECT_EQ(growth_of("n", late, low, high), "within");
        for (const double factor : {1.5, 2.0, 3.0, 4.0, 10.0}) {
          const auto copies = [&](double n) {
            return constant * (room_for(n, start, factor) - start) / (factor - 1);
          };
          const auto held = [&](double n) {
            return n > start ? 8 * constant * room_for(n, start, factor) : 0;
          };
          EXPECT_EQ(growth_of("n", copies, low, high), "within") << factor;
          EXPECT_EQ(growth_of("n", held, low, high, Measure::heap), "within") << factor;
        }
      }
      const auto cut_off = [&](double n) { return n * std::min(n, start / 8); };
      EXPECT_EQ(growth_of("n", cut_off, low, high), "within");
    }
  }
}

TEST(Growth, a_turn_of_memmove_is_several_steps) {
  // Short moves need no loop.
  const auto turns = [](double n) { return std::pow(std::max(n - 64, 0.0), 2) / 120; };
  EXPECT_EQ(growth_of("n", turns, 2, 1000, Measure::instructions, "libc.so.6 __memmove_avx"),
            "as n squared");
  EXPECT_EQ(growth_of("n", turns, 2, 1000), "within");
}

TEST(Growth, a_heap_that_leaps_is_linear_and_one_that_fills_up_is_constant) {
  for (const auto& [low, high] : {std::pair{100, 20'000}, {1000, 16'000}, {1000, 100'000}}) {
    SCOPED_TRACE(testing::Message() << low << " to " << high);
    for (const double room : {1, 10, 1000, 1024, 4096}) {
      const auto grown = [&](double n) { return n > room ? 4 * room_for(n, room, 2) : 0; };
      const auto whole = [&](double n) { return 4 * room_for(n, room, 2); };
      EXPECT_EQ(growth_of("1", whole, low, high, Measure::heap), "in proportion to n") << room;
      EXPECT_EQ(growth_of("1", grown, low, high, Measure::heap), "in proportion to n") << room;
    }
    const auto window = [](double n) { return 40 * std::min(n, 1000.0); };
    EXPECT_EQ(growth_of("1", window, low, high, Measure::heap), "within");
    const auto matrix = [](double n) { return n * n / 8; };
    EXPECT_EQ(growth_of("n", matrix, low, high, Measure::heap), "as n squared");
  }
}

TEST(Growth, refuses_ranges_at_which_plain_loops_would_pass) {
  EXPECT_FALSE(tells_from_next_power(2, 18, 2));
  EXPECT_FALSE(tells_from_next_power(3, 24, 2));
  EXPECT_FALSE(tells_from_next_power(2, 49, 1));
  EXPECT_FALSE(tells_from_next_power(200, 1600, 0));
  EXPECT_EQ(sufficient_high_end(2, 16, 0), 9000);
  EXPECT_EQ(sufficient_high_end(2, 16, 1), 900);
  EXPECT_EQ(sufficient_high_end(2, 16, 2), 500);
  EXPECT_EQ(sufficient_high_end(2, 16, 3), 200);
  EXPECT_TRUE(tells_from_next_power(0, INT64_MAX, 0));
  EXPECT_EQ(sufficient_high_end(INT64_MAX - 1, INT64_MAX, 3), std::nullopt);
}

// Evenly on a logarithmic scale, from 1 to `most`.
double draw_up_to(double most) {
  return std::pow(most, *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000.0);
}

RC_GTEST_PROP(Growth, a_range_that_is_accepted_or_advised_convicts_the_next_power_alone, ()) {
  const std::array orders = {"log n", "n log n", "n^2", "n^3"};
  const std::array divisors = {16, 80, 48, 24};
  for (std::size_t index = 0; index < orders.size(); ++index) {
    const int power = static_cast<int>(index);
    const auto low = static_cast<std::int64_t>(draw_up_to(power < 2 ? 5000 : 100));
    auto high = low + static_cast<std::int64_t>(draw_up_to(power < 2 ? 1e6 : 3000));
    if (!tells_from_next_power(low, high, power)) {
      high = sufficient_high_end(low, high, power).value();
    }
    const double factor = draw_up_to(1000);
    for (const double shift : {-2, -1, 0, 1, 2}) {
      for (const double constant : {1.0, factor}) {
        const auto slow = [&](double n) {
          return constant * std::pow(n + shift, power + 1) / divisors.at(index);
        };
        const auto sound = [&](double n) {
          return constant * std::pow(n + shift, power) *
                 (power < 2 ? std::log2(std::max(n + shift, 1.0)) : 1);
        };
        RC_ASSERT(growth_of(orders.at(index), slow, low, high) != "within");
        RC_ASSERT(growth_of(orders.at(index), sound, low, high) == "within");
      }
    }
  }
}

TEST(Growth, sizes_are_evenly_apart_and_never_tiny_beside_the_largest) {
  EXPECT_EQ(sizes_within(2000, 32000, 1),
            (std::vector<std::int64_t>{2000, 4000, 8000, 16000, 32000}));
  EXPECT_EQ(sizes_within(0, 64000, 1).front(), 4000);
}

TEST(Profile, charges_a_librarys_work_to_its_caller_and_leaves_the_loader_out) {
  Profile profile;
  add_callgrind_dump(profile,
                     "ob=/lib/ld-linux.so.2\nfn=start\n0x10 5000\n"
                     "ob=/lib/libc.so\nfn=memmove\n0x20 70\n"
                     "ob=/a/program\nfn=main\n0x400 1\n"
                     "cob=/lib/libc.so\ncfn=memmove\ncalls=1 0x20\n0x404 9\n"
                     "cob=/lib/libc.so\ncfn=memmove\ncalls=1 0x20\n0x408 61\n0x408 1\n"
                     "0xnonsense\n\ntotals: 5072\n",
                     "program");
  EXPECT_EQ(profile.total, 72);
  const CodePlace in_library = profile.counts.rbegin()->first;
  EXPECT_EQ(calls_leading_to(in_library, profile), (CallStack{in_library, 0x408}));
}

}  // namespace
}  // namespace gradekit
