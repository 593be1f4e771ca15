#include "harness/checks/generated/value_reader.hpp"

#include <fmt/core.h>
#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>

#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"
#include "harness/util/toml_node.hpp"

namespace gradekit {
namespace {

using Type = TomlNode::Type;

const std::vector<std::string> kinds = {"int", "real", "word", "line", "choice", "record"};
constexpr const char* name_pattern = "[A-Za-z_]\\w*";

std::string unknown_name(const std::string& name, const Table& values) {
  return fmt::format("there is no value '{}'{}", name,
                     suggestion(name, values.keys(), "; describe it as values." + name));
}

// "n", "n - 1", "2 * n" or "rows * columns".
Amount read_formula(const TomlNode& node, const Table& values) {
  static const RE2 formula(
      fmt::format(R"((?:(-?\d{{1,9}})\*|(-))?({0}(?:\*{0})*)([-+]\d{{1,9}})?)", name_pattern));
  std::string factor;
  std::string minus;
  std::string names;
  std::string offset;
  if (!RE2::FullMatch(replace_all(node.text, " ", ""), formula, &factor, &minus, &names, &offset)) {
    reject_at(node,
              R"(in quotes goes a value's name, or a formula such as "n - 1" or "2 * n * m")");
  }
  Amount amount{offset.empty() ? 0 : std::stoll(offset), split(names, '*'),
                std::stoll(factor.empty() ? minus + '1' : factor)};
  for (const std::string& name : amount.names) {
    if (!values.has(name)) {
      reject_at(node, unknown_name(name, values));
    }
    if (!values.table(name).has("int") || values.table(name).has("count")) {
      reject_at(node, fmt::format("'{}' is not one whole number", name));
    }
  }
  return amount;
}

// The letters of "a-z0-9_". A hyphen at either end is itself.
std::vector<Choice> read_alphabet(const Table& table, const std::string& key) {
  const std::string text = table.text(key);
  std::vector<utf8proc_int32_t> codes(text.size());
  codes.resize(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(
      0,
      utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                         codes.data(), std::ssize(codes), utf8proc_option_t{}))));
  std::vector<Choice> letters;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const utf8proc_int32_t first = codes[i];
    i += i + 2 < codes.size() && codes[i + 1] == '-' ? 2 : 0;
    if (codes[i] < first) {
      table.reject(key,
                   "a range of letters goes upwards, as in \"a-z\"; put a plain '-' first or last");
    }
    for (utf8proc_int32_t code = first; code <= codes[i]; ++code) {
      if (code == '\n' || (key == "word" && (code == ' ' || code == '\t'))) {
        table.reject(key, key == "word" ? "a word has no white space; use 'line'"
                                        : "a line has no newline in it");
      }
      utf8proc_uint8_t bytes[4];
      letters.push_back({{{std::string(bytes, bytes + utf8proc_encode_char(code, bytes))}}});
    }
  }
  if (letters.empty()) {
    table.reject(key, fmt::format("'{}' gives the letters to choose from, such as \"a-z\"", key));
  }
  return letters;
}

void set_choices(ValueRule& rule, std::vector<Choice> choices) {
  rule.range.high.offset = std::ssize(choices) - 1;
  rule.choices = std::move(choices);
  rule.kin = rule.name;
}

class ValueReader {
public:
  ValueReader(const Table& values, const std::string& name, std::map<std::string, ValueRule>& rules)
      : m_values(values), m_table(values.table(name)), m_rules(rules), m_rule(rules[name]) {
    m_rule.name = name;
    m_rule.where = values.where(name);
  }

  void read() {
    const auto is_given = [&](const std::string& kind) { return m_table.has(kind); };
    if (std::ranges::count_if(kinds, is_given) != 1) {
      m_values.reject(m_rule.name, "a value has exactly one of the keys " + join(kinds, ", "));
    }
    const std::string& kind = *std::ranges::find_if(kinds, is_given);
    if (kind == "int" || kind == "real") {
      read_number(kind);
    } else if (kind == "word" || kind == "line") {
      read_letters(kind);
    } else {
      read_choices(kind);
    }
    if (m_table.has("count")) {
      m_rule.count = read_span("count");
      m_rule.separator = m_table.text("separator", kind == "line" || kind == "record" ? "\n" : " ");
      m_rule.sorted = m_table.flag("sorted");
      m_rule.distinct = m_table.flag("distinct");
    }
    for (const std::string key : {"separator", "sorted", "distinct"}) {
      if (m_table.has(key) && !m_rule.count) {
        m_table.reject(key, fmt::format("'{}' is for a value with a 'count'", key));
      }
      if (m_table.has(key) && key != "separator" && kind != "int" && kind != "real") {
        m_table.reject(key, fmt::format("'{}' is for numbers only", key));
      }
    }
    m_table.reject_unknown_keys();
  }

private:
  void read_number(const std::string& kind) {
    constexpr int most_decimals = 9;
    const std::int64_t decimals = kind == "real" ? m_table.integer("decimals", 2) : 0;
    if (decimals < 0 || decimals > most_decimals) {
      m_table.reject("decimals", fmt::format("'decimals' must be from 0 to {}", most_decimals));
    }
    m_rule.unit = std::llround(std::pow(10, decimals));
    m_rule.kin = std::to_string(decimals);
    m_rule.range = read_span(kind);
  }

  void read_letters(const std::string& kind) {
    constexpr int usual_word = 8;
    constexpr int usual_line = 20;
    // Two values that are described alike share their letters' rule, and so can tie.
    ValueRule letters{.where = m_rule.where, .separator = ""};
    letters.count = kind == "word" ? Span{{1}, {usual_word}} : Span{{0}, {usual_line}};
    if (m_table.has("length")) {
      letters.count = read_span("length");
    }
    letters.name = "letters " + digest_of(m_table.text(kind), *letters.count);
    letters.measures = m_rule.measures;
    set_choices(letters, read_alphabet(m_table, kind));
    set_choices(m_rule, {{{{"", letters.name}}}});
    m_rule.kin = "text of " + letters.name;
    m_rules.emplace(letters.name, letters);
  }

  void read_choices(const std::string& kind) {
    std::vector<Choice> choices;
    for (const std::string& text :
         kind == "record" ? std::vector{m_table.text(kind)} : m_table.texts(kind)) {
      choices.push_back({read_template(m_table, kind, text, m_values)});
    }
    if (choices.empty()) {
      m_table.reject(kind, "'choice' needs a text to choose");
    }
    set_choices(m_rule, std::move(choices));
  }

  // One amount, or [low, high].
  Span read_span(const std::string& key) {
    const TomlNode& node = *m_table.node(key);
    const bool is_pair = node.type == Type::list && node.children.size() == 2;
    if (!is_pair && (node.type == Type::list || key == "int" || key == "real")) {
      reject_at(node, fmt::format("'{}' must be [low, high]", key));
    }
    const Span span{read_amount(is_pair ? *node.children[0] : node, key),
                    read_amount(is_pair ? *node.children[1] : node, key)};
    if (span.low.names.empty() && span.high.names.empty() && span.low.offset > span.high.offset) {
      reject_at(node, "this range is empty: the low end comes first");
    }
    return span;
  }

  Amount read_amount(const TomlNode& node, const std::string& key) {
    const std::int64_t unit = key == "real" ? m_rule.unit : 1;
    if (node.type == Type::text) {
      const Amount amount = read_formula(node, m_values);
      m_rule.measures.insert(m_rule.measures.end(), amount.names.begin(), amount.names.end());
      return {amount.offset * unit, amount.names, amount.factor * unit};
    }
    if (key != "real") {
      if (node.type != Type::integer) {
        reject_at(node, fmt::format("'{}' takes whole numbers, or names of values in quotes", key));
      }
      return {node.integer};
    }
    constexpr double most_units = 1e15;
    const double units =
        (node.type == Type::integer ? static_cast<double>(node.integer) : node.number) *
        static_cast<double>(unit);
    if ((node.type != Type::integer && node.type != Type::number) ||
        !(std::abs(units) <= most_units)) {
      reject_at(node, "'real' takes numbers of at most 15 digits, with their decimals");
    }
    if (std::abs(units - std::round(units)) > 1e-6 + std::abs(units) / most_units) {
      reject_at(node, "this has more decimals than the value; raise its 'decimals'");
    }
    return {std::llround(units)};
  }

  const Table& m_values;
  Table m_table;
  std::map<std::string, ValueRule>& m_rules;
  ValueRule& m_rule;
};

}  // namespace

Template read_template(const Table& table, const std::string& key, const std::string& text,
                       const Table& values) {
  static const RE2 placeholder(fmt::format("\\{{({})\\}}", name_pattern));
  Template parts(1);
  for (re2::StringPiece rest(text); !rest.empty();) {
    if (RE2::Consume(&rest, placeholder, &parts.back().name)) {
      if (!values.has(parts.back().name)) {
        table.reject(key, unknown_name(parts.back().name, values));
      }
      parts.emplace_back();
      continue;
    }
    const bool is_brace = rest[0] == '{' || rest[0] == '}';
    if (is_brace && (rest.size() == 1 || rest[1] != rest[0])) {
      table.reject(key,
                   "braces go round a value's name, as in {n}; for a plain brace, write it twice");
    }
    parts.back().text += rest[0];
    rest.remove_prefix(is_brace ? 2 : 1);
  }
  return parts;
}

void read_value(const Table& values, const std::string& name,
                std::map<std::string, ValueRule>& rules) {
  if (!RE2::FullMatch(name, name_pattern)) {
    values.reject(name,
                  "a value's name is made of letters, digits and '_', and starts with no digit");
  }
  ValueReader(values, name, rules).read();
}

}  // namespace gradekit
