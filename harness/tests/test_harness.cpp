#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <csignal>
#include <unordered_map>

#include "gradekit/equal.hpp"
#include "harness/compile/diagnostics.hpp"
#include "harness/compile/hoisting.hpp"
#include "harness/compile/symbols.hpp"
#include "harness/sandbox/timeout_budget.hpp"
#include "harness/tests/reply_target.hpp"

namespace gradekit {
namespace {

Everything sample() {
  return {{1, -2},       {{}, {3, 4}},
          {true, false}, {{"a", {true, Everything::Inner().kind, "text"}}, {"b", {}}},
          {5},           {'c', {6, "d"}},
          {7, 8},        std::stack<int>({9, 10}),
          {"e", ""}};
}

std::string reply_with(const std::string& result) {
  return wire::encode(wire::encode(protocol::Reply{}) + result);
}

TEST(Wire, CarriesEveryShape) {
  EXPECT_TRUE(wire::decode<Everything>(wire::encode(sample())) == sample());
  EXPECT_EQ(decode_untrusted(reply_with(wire::encode(sample()))), 1);
}

TEST(SameValue, NeedsNoOperatorAndAllowsForRounding) {
  struct Point {
    double x;
    std::optional<std::string> name;
  };
  using Shapes = std::unordered_map<int, std::vector<Point>>;
  const auto shapes = [](double x, const char* name) {
    return Shapes{{1, {{NAN, {}}}}, {2, {{x, name}}}};
  };
  EXPECT_TRUE(same_value(shapes(0.3, "a"), Shapes{{2, {{0.3, "a"}}}, {1, {{NAN, {}}}}}));
  EXPECT_FALSE(same_value(shapes(0.3, "a"), shapes(0.3, "b")));
  EXPECT_FALSE(same_value(shapes(0.3, "a"), shapes(0.1 + 0.2, "a")));
  EXPECT_TRUE(same_value(shapes(0.3, "a"), shapes(0.1 + 0.2, "a"), 1e-9));
  EXPECT_FALSE(same_value(shapes(0.3, "a"), shapes(0.31, "a"), 1e-9));
  EXPECT_FALSE(same_value(shapes(0.3, "a"), shapes(INFINITY, "a"), 1e-9));
  EXPECT_FALSE(same_value(std::vector{true}, std::vector{true, false}));
}

TEST(Wire, RefusesEveryShortenedReply) {
  const std::string whole = wire::encode(sample());
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_EQ(decode_untrusted(reply_with(whole.substr(0, size))), 0) << size;
  }
  EXPECT_EQ(decode_untrusted(reply_with(whole + 'x')), 0);
}

RC_GTEST_PROP(Wire, ADamagedReplyIsReadOrRefused, ()) {
  std::string bytes = reply_with(wire::encode(sample()));
  const auto any_place = rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
  const std::size_t place = *any_place;
  const char before = std::exchange(bytes[place], *rc::gen::arbitrary<char>());
  constexpr std::size_t length_and_tag = 12;
  RC_ASSERT(decode_untrusted(bytes) <= (place < length_and_tag && bytes[place] != before ? 0 : 1));
}

RC_GTEST_PROP(Symbols, ADamagedObjectHasNone, (const std::string& rest)) {
  RC_ASSERT(read_symbols("\177ELF\2" + rest).defined.empty());
}

HeaderSet hoisted(const std::string& source, const std::string& header = "") {
  return hoistable_headers(SourceTree({{"a.cpp", source}, {"a.hpp", header}}), "a.cpp");
}

TEST(Hoisting, TakesOnlyWhatAFileAlwaysIncludes) {
  EXPECT_EQ(hoisted("#include \"a.hpp\"\n#include <map>\n// #include <set>\n",
                    "#ifndef A\n#define A\n#include <array>\nint a;\n#endif\n"),
            (HeaderSet{"array", "map"}));
  EXPECT_EQ(hoisted("#ifdef DEBUG\n#include <map>\n#endif\n#include <set>\n"), HeaderSet{"set"});
  EXPECT_EQ(hoisted("#include <set>\n#define int long\n#include <map>\n"), HeaderSet{"set"});
  EXPECT_EQ(hoisted("#include \"a.hpp\"\n#include <vector>\n", "std::vector<int> v;"), HeaderSet{});
  EXPECT_EQ(hoisted("auto text = R\"(\n#include <map>\n)\";\n"), HeaderSet{});
}

TEST(SourceTree, AViewHoldsWhatAFileCouldRead) {
  const SourceTree tree({{"a.cpp", "#define NEXT \"b.hpp\"\n#include NEXT\n// see c.cpp\n"},
                         {"include/b.hpp", "asm(\".incbin \\\"d.bin\\\"\");"},
                         {"c.cpp", ""},
                         {"d.bin", ""}});
  const FileSet view = tree.view_of("a.cpp");
  EXPECT_EQ(view.size(), 3U);
  EXPECT_FALSE(view.contains("c.cpp"));
}

TEST(Diagnostics, ReadsClangsLog) {
  const auto found = read_diagnostics(
      "In file included from ./a.cpp:1:\n"
      "/usr/include/ops.h:45:23: error: invalid operands\n"
      "      { return *left < *right; }\n"
      "./a.cpp:9:8: note: in instantiation of 'std::sort' requested here\n"
      "./a.cpp:12:3: error: expected expression\n  x = ;\n      ^\n2 errors generated.\n",
      [](const std::string& file) { return file == "a.cpp"; });
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].location.line, 9);
  EXPECT_EQ(found[0].excerpt, "");
  EXPECT_EQ(found[1].excerpt, "  x = ;\n      ^");
}

TEST(Fault, DifferentExceptionsAreDifferentSymptoms) {
  const auto symptom = [](const std::string& type, const std::string& what) {
    const std::string said =
        "terminate called after throwing an instance of '" + type + "'\n  what():  " + what + '\n';
    return outcome_of(crash_fault(SIGABRT, said, {}), "the program").symptom;
  };
  EXPECT_EQ(symptom("std::out_of_range", "stoi"), symptom("std::out_of_range", "stol"));
  EXPECT_NE(symptom("std::out_of_range", "stoi"), symptom("std::length_error", "stoi"));
}

TEST(TimeoutBudget, ShortensOnlyWhatHasHungUntilMuchHas) {
  TimeoutBudget timeouts;
  timeouts.record_success("slow", 0.5);
  timeouts.record_hang("slow", 4);
  timeouts.record_hang("stuck", 4);
  EXPECT_EQ(timeouts.share("sound", 4), 1);
  EXPECT_EQ(timeouts.share("slow", 4), 0.5);
  EXPECT_EQ(timeouts.share("stuck", 4), 0.1);
  EXPECT_TRUE(timeouts.allows_shrinking());
  timeouts.record_crash(5);
  timeouts.record_hang("stuck", 5);
  EXPECT_EQ(timeouts.share("sound", 4), 1);
  EXPECT_FALSE(timeouts.allows_shrinking());
  timeouts.record_hang("third", 8);
  EXPECT_EQ(timeouts.share("sound", 4), 0.1);
}

TEST(TimeoutBudget, GivesLeastToWhatHasNeverEnded) {
  TimeoutBudget timeouts;
  timeouts.record_success("sometimes", 0);
  for (int hangs = 0; hangs < 3; ++hangs) {
    EXPECT_GE(timeouts.share("never", 4), 0.1);
    timeouts.record_hang("never", 1);
    timeouts.record_hang("sometimes", 1);
  }
  EXPECT_EQ(timeouts.share("never", 4), 0.025);
  EXPECT_EQ(timeouts.share("sometimes", 4), 0.1);
}

}  // namespace
}  // namespace gradekit
