#include <gtest/gtest.h>
#include <re2/re2.h>

#include <algorithm>
#include <sstream>

#include "harness/checks/generated/description_reader.hpp"
#include "harness/checks/generated/generator.hpp"
#include "harness/checks/generated/shrinker.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Numbers = std::vector<long>;
using Property = std::function<bool(const std::string&)>;
constexpr int trials = 50;

Description describe(const std::string& toml) {
  const Table entry = Table::parse(toml, "a.toml");
  return read_description(entry, entry.texts("args"));
}

std::vector<std::string> inputs_of(const std::string& toml, std::uint64_t seed = 1) {
  const Description description = describe(toml);
  std::vector<std::string> inputs(trials);
  for (int trial = 0; trial < trials; ++trial) {
    inputs[trial] = render(description, generate_input(description, seed, "a", trial)).input;
  }
  return inputs;
}

Numbers numbers_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<long>(stream), {}};
}

// What the last trial that fails shrinks to. Every input on the way must be `valid`.
std::string smallest(const std::string& toml, const Property& fails,
                     const Property& valid = nullptr) {
  const Description description = describe(toml);
  for (int trial = trials; trial-- > 0;) {
    const Fields fields = generate_input(description, 1, "a", trial);
    std::string best = render(description, fields).input;
    if (!fails(best)) {
      continue;
    }
    const auto still_fails = [&](const Invocation& simpler, const Weight& /*weight*/) {
      EXPECT_TRUE(!valid || valid(simpler.input)) << simpler.input;
      best = fails(simpler.input) ? simpler.input : best;
      return fails(simpler.input);
    };
    shrink_input(description, fields, still_fails, [] { return true; });
    return best;
  }
  return "no trial fails";
}

const std::string three = "generate = '{x}'\nvalues.x = { int = [-1000000, 1000000], count = 3 }";
const std::string matrix = R"(generate = "{r} {c}\n{rows}"
values.r = { int = [1, 9] }
values.c = { int = [1, 9] }
values.rows = { record = "{cells}", count = "r" }
values.cells = { int = [0, 99], count = "c" })";

bool is_matrix(const std::string& text) {
  const std::vector<std::string> lines = split_lines(text);
  const Numbers size = numbers_in(lines.at(0));
  return std::ssize(lines) == size.at(0) + 1 && size[0] >= 1 && size[1] >= 1 &&
         std::all_of(lines.begin() + 1, lines.end(), [&](const std::string& line) {
           return std::ssize(numbers_in(line)) == size[1];
         });
}

TEST(Generating, KeepsToTheDescription) {
  const std::pair<const char*, const char*> cases[] = {
      {"{ real = [-0.5, 9.9], decimals = 1 }", R"(-0\.[1-5]|\d\.\d)"},
      {"{ word = 'a-cé-', length = [2, 3], count = 2 }", "[a-cé-]{2,3} [a-cé-]{2,3}"},
      {"{ line = 'x ', length = [0, 4], count = 2 }", "[x ]{0,4}\n[x ]{0,4}"},
      {"{ choice = ['up', '{{down}}'], count = [1, 2], separator = ',' }",
       R"((up|\{down\})(,up|,\{down\})?)"},
      {"{ int = [1, 4], count = 4, distinct = true, sorted = true }", "1 2 3 4"},
      {"{ int = [-9223372036854775807, 9223372036854775807] }", R"(-?\d{1,19})"}};
  for (const auto& [value, pattern] : cases) {
    for (const std::string& input :
         inputs_of(std::string("generate = '{v}'\nvalues.v = ") + value)) {
      EXPECT_TRUE(RE2::FullMatch(input, pattern)) << value << " gave " << input;
    }
  }
  EXPECT_TRUE(std::ranges::all_of(inputs_of(matrix), is_matrix));
}

TEST(Generating, LetsCountsAndRangesDependOnOtherValues) {
  for (const std::string& input : inputs_of(R"(generate = "{edges} {n}"
values.edges = { record = "{end}", count = "2 * n - 1" }
values.end = { int = [1, "n"] }
values.n = { int = [1, 6] })")) {
    const Numbers numbers = numbers_in(input);
    EXPECT_EQ(std::ssize(numbers), 2 * numbers.back()) << input;
    EXPECT_EQ(std::ranges::max(numbers), numbers.back()) << input;
  }
}

TEST(Generating, DrawsAValueThatIsNeverPrintedOnce) {
  for (const std::string& input : inputs_of(R"(generate = "{rows}"
values.rows = { record = "{cells}", count = 2 }
values.cells = { int = [0, 9], count = "width" }
values.width = { int = [1, 9] })")) {
    EXPECT_EQ(split_lines(input).at(0).size(), split_lines(input).at(1).size()) << input;
  }
}

TEST(Generating, FillsArgumentsAndFiles) {
  const Description description = describe(R"(args = ["-n{n}", "{x}"]
files."in.txt" = "{n}!"
values.n = { int = [2, 5] }
values.x = { int = [7, 9], count = "n" })");
  const Invocation first = render(description, generate_input(description, 1, "a", 0));
  EXPECT_EQ(first.args, (std::vector<std::string>{"-n2", "7", "7"}));
  EXPECT_EQ(first.files.at("in.txt"), "2!");
}

TEST(Generating, LeansToTiesZerosAndEndsAndFollowsTheSeed) {
  const std::vector<std::string> inputs = inputs_of(three);
  EXPECT_EQ(inputs, inputs_of(three));
  EXPECT_NE(inputs, inputs_of(three, 2));
  EXPECT_EQ(inputs[0], "-1000000 -1000000 -1000000");
  EXPECT_EQ(inputs[1], "1000000 1000000 1000000");
  std::map<std::size_t, int> with_distinct;
  int with_zero = 0;
  for (const std::string& input : inputs) {
    const Numbers numbers = numbers_in(input);
    ++with_distinct[std::set(numbers.begin(), numbers.end()).size()];
    with_zero += std::ranges::count(numbers, 0) > 0 ? 1 : 0;
  }
  EXPECT_GE(with_distinct[2], 8);
  EXPECT_GE(with_distinct[3], 20);
  EXPECT_GE(with_zero, 3);
}

TEST(Shrinking, KeepsATieAndFindsAThreshold) {
  EXPECT_EQ(smallest(three,
                     [](const std::string& text) {
                       const Numbers x = numbers_in(text);
                       return x[0] == x[1] && x[0] > x[2];
                     }),
            "1 1 0");
  EXPECT_EQ(smallest(three, [](const std::string& text) { return numbers_in(text)[1] > 1234; }),
            "0 1235 0");
}

TEST(Shrinking, TakesItemsOutAndLowersTheirCount) {
  const auto has_large = [](const std::string& text) {
    return std::ranges::max(numbers_in(text)) > 90;
  };
  EXPECT_EQ(smallest(matrix, has_large, is_matrix), "1 1\n91");
  EXPECT_EQ(
      smallest("generate = '{n}: {x}'\nvalues.n = { int = [1, 5000] }\nvalues.x = { real = [-99, "
               "99], count = 'n' }",
               [](const std::string& text) { return contains(text, "-") && text.size() > 14; }),
      "3: 0.00 0.00 -1.00");
  EXPECT_EQ(smallest(R"(generate = "{steps}"
values.steps = { choice = ["pop", "push {w}"], count = [0, 40], separator = ";" }
values.w = { word = "a-z" })",
                     [](const std::string& text) { return RE2::PartialMatch(text, "push.*pop"); }),
            "push a;pop");
}

TEST(Shrinking, HasABudget) {
  int offers = 0;
  smallest("generate = '{x}'\nvalues.x = { int = [0, 1000000000], count = 30 }",
           [&, first = std::string()](const std::string& text) mutable {
             first = first.empty() && numbers_in(text)[0] > 1000 ? text : first;
             offers += first.empty() ? 0 : 1;
             return text == first;
           });
  EXPECT_EQ(offers, 1 + 2 * 200);
}

TEST(Description, AMistakeIsRefusedWithItsLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"{ int = [5, 1] }", "this range is empty: the low end comes first"},
      {"{ int = 5 }", "'int' must be [low, high]"},
      {"{ int = [0, 1.5] }", "'int' takes whole numbers, or names of values in quotes"},
      {"{ int = [0, 1], word = 'a' }",
       "a value has exactly one of the keys int, real, word, line, choice, record"},
      {"{ int = [0, 1], cuont = 2 }", "unknown key 'cuont'; did you mean 'count'?"},
      {"{ int = [0, 1], count = 'size' }", "there is no value 'size'; describe it as values.size"},
      {"{ int = [0, 1], count = 'v' }", "'v' is not one whole number"},
      {"{ int = [0, 'v'] }", "'v' depends on itself"},
      {"{ record = '{v}' }", "'v' depends on itself"},
      {"{ int = [0, 1], count = [-1, 2] }", "this count or length can be -1"},
      {"{ word = 'a', length = 2000, count = 2000 }",
       "this can come to more than a million numbers or letters"},
      {"{ real = [0, 0.001] }", "this has more decimals than the value; raise its 'decimals'"},
      {"{ word = 'a b' }", "a word has no white space; use 'line'"},
      {"{ choice = [] }", "'choice' needs a text to choose"},
      {"{ int = [0, 1], sorted = true }", "'sorted' is for a value with a 'count'"},
      {"{ choice = ['{'] }",
       "braces go round a value's name, as in {n}; for a plain brace, write it twice"},
      {"{ int = [0, 1], count = 3, distinct = true }",
       "the range of 'v' can be [0, 1], which has no 3 distinct numbers"}};
  const auto refusal = [](const std::string& toml) {
    return split_lines(error_of([&] { inputs_of(toml); })).at(0);
  };
  for (const auto& [value, message] : cases) {
    EXPECT_EQ(refusal(std::string("generate = '{v}'\nvalues.v = ") + value),
              std::string("a.toml:2: ") + message);
  }
  EXPECT_EQ(refusal("generate = '{mark}'\nvalues.marks = { int = [0, 1] }"),
            "a.toml:1: there is no value 'mark'; did you mean 'marks'?");
  EXPECT_EQ(refusal("generate = 'n'\nvalues.n = { int = [0, 1] }"),
            "a.toml:2: nothing uses this value; put {n} where it belongs");
}

}  // namespace
}  // namespace gradekit
