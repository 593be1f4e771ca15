#include <gtest/gtest.h>

#include <random>

#include "harness/explain/trace.hpp"

namespace gradekit {
namespace {

using trace_format::Record;

std::string record(Record kind, std::vector<std::uint64_t> words) {
  words.insert(words.begin(), static_cast<std::uint64_t>(kind) | words.size() << 8);
  return {reinterpret_cast<const char*>(words.data()), 8 * words.size()};
}

constexpr std::uint64_t a_dot_c = 0x632e61;

std::string small_trace() {
  return trace_format::marker + record(Record::region, {1000, 16, 0xfe}) +
         record(Record::step, {0}) + record(Record::word, {1000, 0xfefefefe00000007}) +
         record(Record::step, {0}) + record(Record::site, {0, 3, 1, 2, 2, 0, a_dot_c}) +
         record(Record::end, {0, 2, 0});
}

TEST(Trace, PlaysMemoryForwards) {
  const Trace trace = read_trace("other events" + small_trace(), {"a.c"}).value();
  Memory memory(trace);
  memory.advance_to(trace.steps.at(0));
  EXPECT_TRUE(memory.is_unset(1000, 4));
  memory.advance_to(trace.steps.at(1));
  EXPECT_EQ(memory.number(1000, 4), 7U);
  EXPECT_TRUE(memory.is_unset(1004, 4));
  EXPECT_FALSE(memory.number(1012, 8));
}

TEST(Trace, HasOnlyTheStudentsFiles) {
  EXPECT_TRUE(read_trace(small_trace(), {"b.c"}).value().steps.empty());
}

TEST(Trace, IsNothingUnlessItIsWhole) {
  const std::string whole = small_trace();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(read_trace(whole.substr(0, size), {"a.c"})) << size;
  }
}

TEST(Trace, NamesNoOtherFileWhenItIsDamaged) {
  std::mt19937 random(1);
  for (int i = 0; i < 1000; ++i) {
    std::string bytes = small_trace();
    bytes[random() % bytes.size()] = static_cast<char>(random());
    const Trace trace = read_trace(bytes, {"a.c"}).value_or(Trace());
    Memory memory(trace);
    for (const Trace::Step& step : trace.steps) {
      memory.advance_to(step);
      EXPECT_EQ(step.site.location.file, "a.c");
    }
  }
}

}  // namespace
}  // namespace gradekit
