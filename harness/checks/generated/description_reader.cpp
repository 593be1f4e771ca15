#include "harness/checks/generated/description_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/checks/generated/value_reader.hpp"

namespace gradekit {
namespace {

using Names = std::vector<std::string>;

constexpr long double most_items = 1e6;
constexpr long double largest_formula = 9e18;

void add_names(const Template& text, Names& names) {
  for (const TextPart& part : text) {
    if (!part.name.empty()) {
      names.push_back(part.name);
    }
  }
}

struct Interval {
  long double low = 0;
  long double high = 0;
};

// Finds how the values depend on each other, and refuses what could not be generated.
class Analysis {
public:
  Analysis(const Table& entry, Description& description)
      : m_values(entry.table("values")), m_description(description), m_rules(description.values) {}

  void complete() {
    Names named;
    add_names(m_description.input, named);
    for (const Template& arg : m_description.args) {
      add_names(arg, named);
    }
    for (const auto& [path, text] : m_description.files) {
      add_names(text, named);
    }
    m_printed.insert(named.begin(), named.end());
    for (const std::string& name : named) {
      visit(name, name);
    }
    for (const std::string& name : m_values.keys()) {
      if (!m_facts.contains(name)) {
        m_values.reject(name,
                        fmt::format("nothing uses this value; put {{{}}} where it belongs", name));
      }
    }
    // One that is never printed can only be there to make other values agree.
    for (const std::string& name : m_order) {
      const Names shared = fields_for(named);
      if (!m_printed.contains(name) &&
          std::ranges::all_of(m_rules.at(name).measures, [&](const std::string& measure) {
            return std::ranges::count(shared, measure) > 0;
          })) {
        named.push_back(name);
      }
    }
    m_description.fields = fields_for(named);
  }

private:
  struct Facts {
    bool is_done = false;
    Interval range;
    long double most_items = 1;
  };

  // `shown` is the instructor's name for it, which letters lack.
  void visit(const std::string& name, const std::string& shown) {
    if (const auto known = m_facts.find(name); known != m_facts.end()) {
      if (!known->second.is_done) {
        m_values.reject(shown, fmt::format("'{}' depends on itself", shown));
      }
      return;
    }
    Facts& facts = m_facts[name];
    ValueRule& rule = m_rules.at(name);
    for (const std::string& measure : rule.measures) {
      visit(measure, measure);
      m_rules.at(measure).is_measure = true;
    }
    for (Choice& choice : rule.choices) {
      Names named;
      add_names(choice.text, named);
      long double items = 0;
      for (const std::string& field : named) {
        visit(field, m_values.has(field) ? field : shown);
        m_printed.insert(field);
        items += m_facts[field].most_items;
      }
      facts.most_items = std::max(facts.most_items, items);
      choice.fields = fields_for(named);
    }
    facts.range = bounds_of(rule.range, shown);
    const Interval count = rule.count ? bounds_of(*rule.count, shown) : Interval{1, 1};
    if (count.low < 0) {
      m_values.reject(shown,
                      fmt::format("this count or length can be {}", std::llround(count.low)));
    }
    facts.most_items *= count.high;
    if (facts.most_items > most_items) {
      m_values.reject(shown, "this can come to more than a million numbers or letters");
    }
    facts.is_done = true;
    m_order.push_back(name);
  }

  Interval bounds_of(const Span& span, const std::string& shown) {
    return {bounds_of(span.low, shown).low, bounds_of(span.high, shown).high};
  }

  Interval bounds_of(const Amount& amount, const std::string& shown) {
    const auto factor = static_cast<long double>(amount.names.empty() ? 0 : amount.factor);
    Interval product{factor, factor};
    for (const std::string& name : amount.names) {
      const Interval other = m_facts.at(name).range;
      const auto [low, high] = std::minmax({product.low * other.low, product.low * other.high,
                                            product.high * other.low, product.high * other.high});
      if (std::max(-low, high) > largest_formula) {
        m_values.reject(shown, "this formula can be too large for a whole number");
      }
      product = {low, high};
    }
    const auto offset = static_cast<long double>(amount.offset);
    return {product.low + offset, product.high + offset};
  }

  // With all that measures them, and in an order in which they can be drawn.
  Names fields_for(Names named) const {
    for (std::size_t i = 0; i < named.size(); ++i) {
      for (const std::string& measure : m_rules.at(named[i]).measures) {
        if (std::ranges::count(named, measure) == 0) {
          named.push_back(measure);
        }
      }
    }
    Names fields = m_order;
    std::erase_if(fields,
                  [&](const std::string& name) { return std::ranges::count(named, name) == 0; });
    return fields;
  }

  Table m_values;
  Description& m_description;
  std::map<std::string, ValueRule>& m_rules;
  std::map<std::string, Facts> m_facts;
  std::set<std::string> m_printed;
  Names m_order;  // Each after all that it depends on
};

}  // namespace

Description read_description(const Table& entry, const std::vector<std::string>& args) {
  const Table values = entry.table("values");
  Description description;
  for (const std::string& name : values.keys()) {
    read_value(values, name, description.values);
  }
  description.input = read_template(entry, "generate", entry.text("generate", ""), values);
  for (const std::string& arg : args) {
    description.args.push_back(read_template(entry, "args", arg, values));
  }
  const Table files = entry.table("files");
  for (const std::string& name : files.keys()) {
    if (files.is_text(name)) {
      description.files[name] = read_template(files, name, files.text(name), values);
    }
  }
  Analysis(entry, description).complete();
  return description;
}

}  // namespace gradekit
