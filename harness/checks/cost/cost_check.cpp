#include "harness/checks/cost/cost_check.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include "harness/checks/cost/growth.hpp"
#include "harness/checks/generated/draw.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string range_advice(const std::string& name, std::int64_t low, std::int64_t high, int power) {
  std::vector<std::string> ways;
  if (const std::optional<std::int64_t> end = sufficient_high_end(low, high, power)) {
    ways.push_back(fmt::format("go up to {}", *end));
  }
  if (tells_from_next_power(high / 8, high, power)) {
    ways.push_back(fmt::format("start at {}", high / 8));
  }
  return fmt::format("Let '{}' {}", name, ways.empty() ? "be smaller" : join(ways, ", or "));
}

GrowthRule read_growth(const Table& table, const Description& description) {
  GrowthRule rule{table.text("with"), table.text("at_most")};
  table.reject_unknown_keys();
  const std::optional<int> power = power_of_order(rule.at_most);
  if (!power) {
    table.reject("at_most", R"('at_most' must be "1", "log n", "n", "n log n", "n^2" or "n^3", )"
                            "where n stands for the value that 'with' names");
  }
  if (std::ranges::count(description.fields, rule.with) == 0) {
    table.reject("with", fmt::format("the input as a whole has no value '{}'{}", rule.with,
                                     suggestion(rule.with, description.fields)));
  }
  const ValueRule& size = description.values.at(rule.with);
  if (!size.choices.empty() || size.count || size.unit != 1 || !size.measures.empty()) {
    table.reject("with",
                 "the size must be one whole number with a fixed range, such as "
                 "{ int = [2000, 32000] }");
  }
  const std::int64_t low = size.range.low.offset;
  const std::int64_t high = size.range.high.offset;
  if (!tells_from_next_power(low, high, *power)) {
    table.reject("at_most",
                 fmt::format("sizes from {} to {} cannot tell {} from {}. {}", low, high,
                             rule.at_most, *power == 0 ? "n" : fmt::format("n^{}", *power + 1),
                             range_advice(rule.with, low, high, *power)));
  }
  rule.power = *power;
  rule.sizes = sizes_within(low, high, *power);
  return rule;
}

// Draws evenly, and takes the high end of whatever decides how large the input is. Each value has a
// stream of its own, so that the inputs of all sizes are alike in everything else.
class EvenChooser : public Chooser {
public:
  explicit EvenChooser(std::string seed) : m_seed(std::move(seed)) {}

  std::int64_t count(std::int64_t low, std::int64_t high) override {
    // The lengths of words and the like still vary.
    constexpr std::int64_t widest_varied = 64;
    return high - low > widest_varied ? high : between("", low, high);
  }

  Item item(const ValueRule& rule, std::int64_t low, std::int64_t high) override {
    return {rule.is_measure ? high : between(rule.name, low, high)};
  }

private:
  std::int64_t between(const std::string& name, std::int64_t low, std::int64_t high) {
    auto stream = m_streams.find(name);
    if (stream == m_streams.end()) {
      const std::uint64_t start = std::stoull(digest_of(m_seed, name).substr(0, 16), nullptr, 16);
      stream = m_streams.emplace(name, start).first;
    }
    const auto first = static_cast<std::uint64_t>(low);
    const __uint128_t size = __uint128_t{static_cast<std::uint64_t>(high) - first} + 1;
    return static_cast<std::int64_t>(first +
                                     static_cast<std::uint64_t>((size * stream->second()) >> 64));
  }

  std::string m_seed;
  std::map<std::string, std::mt19937_64> m_streams;
};

Field fixed_field(const ValueRule& rule, std::int64_t number) {
  return {.rule = &rule, .items = {Item{number}}};
}

// A lone number may be a size, though nothing else depends on it.
Fields highest_numbers(const Description& description) {
  Fields fields;
  for (const std::string& name : description.fields) {
    if (const ValueRule& rule = description.values.at(name); rule.choices.empty() && !rule.count) {
      fields.push_back(fixed_field(rule, std::numeric_limits<std::int64_t>::max()));
    }
  }
  return fields;
}

}  // namespace

CostRules read_cost_rules(const Table& entry, const GeneratedCheck* generated,
                          const AssignmentFile& file) {
  const char* key = entry.has("grows") ? "grows" : "cost";
  CostRules rules{.where = entry.where(key)};
  const std::string measure = entry.text("measure", "instructions");
  if (measure != "instructions" && measure != "heap") {
    entry.reject("measure", R"('measure' must be "instructions" or "heap")");
  }
  rules.measure = measure == "heap" ? Measure::heap : Measure::instructions;
  if (entry.has("cost")) {
    rules.multiple = entry.number("cost");
    if (*rules.multiple < 1) {
      entry.reject("cost", "'cost' is a multiple of the reference's, so it must be at least 1");
    }
  }
  if (entry.has("grows")) {
    if (generated == nullptr) {
      entry.reject("grows",
                   "'grows' needs generated input: give the check 'generate' and 'values'");
    }
    if (entry.has("trials")) {
      entry.reject("trials", "with 'grows' there is one input of each of five sizes");
    }
    rules.grows = read_growth(entry.table("grows"), generated->description);
  }
  if (entry.flag("partial")) {
    entry.reject("partial", "a check of cost passes or fails whole; make it several checks");
  }
  for (const char* other : {"examples", "discard"}) {
    if (entry.has(other)) {
      entry.reject(other, fmt::format("a check of cost has no '{}'", other));
    }
  }
  if (file.specification.limits.processes > 0) {
    entry.reject(key, "the work of a program that may start other processes cannot be counted");
  }
  return rules;
}

std::vector<Invocation> measured_inputs(const CostRules& rules, const GeneratedCheck& generated,
                                        const std::string& id, std::uint64_t seed) {
  const Description& description = generated.description;
  std::vector<Invocation> inputs;
  const auto add = [&](int trial, Fields draft) {
    EvenChooser chooser(digest_of(seed, id, trial));
    inputs.push_back(render(description, fit(description, std::move(draft), chooser)));
  };
  if (rules.grows) {
    for (const std::int64_t size : rules.grows->sizes) {
      add(0, {fixed_field(description.values.at(rules.grows->with), size)});
    }
    return inputs;
  }
  for (int trial = 0; trial < generated.trials; ++trial) {
    add(trial, trial == 0 ? highest_numbers(description) : Fields());
  }
  return inputs;
}

}  // namespace gradekit
