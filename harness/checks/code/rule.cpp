#include "harness/checks/code/rule.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Subject = Rule::Subject;

struct Word {
  std::string_view text;
  Subject subject;
  bool with_must;
  bool with_must_not;
};

constexpr Word words[] = {
    {"recurse", Subject::recurse, true, true},
    {"loop", Subject::loop, true, true},
    {"call", Subject::call, true, true},
    {"goto", Subject::go_to, false, true},
    {"mutable_global", Subject::mutable_global, false, true},
    {"private_data", Subject::private_data, true, false},
};

Subject read_subject(const Table& table, bool is_required) {
  const char* key = is_required ? "must" : "must_not";
  std::vector<std::string> allowed;
  for (const Word& word : words) {
    if (is_required ? word.with_must : word.with_must_not) {
      if (word.text == table.text(key)) {
        return word.subject;
      }
      allowed.push_back(fmt::format("\"{}\"", word.text));
    }
  }
  table.reject(key, fmt::format("'{}' must be one of {}", key, join(allowed, ", ")));
}

std::string read_name(const Table& table, std::string_view key) {
  static const RE2 name(R"((?:::)?(?:\w+::)*(?:~?\w+|operator[-+*/%^&|~!=<>\[\](),]+))");
  if (table.has(key) && !RE2::FullMatch(table.text(key), name)) {
    table.reject(key, fmt::format("'{}' must be a name such as \"sum\" or \"List::size\", with no "
                                  "parameters or template arguments",
                                  key));
  }
  return table.text(key, "");
}

}  // namespace

Rule read_rule(const Table& table) {
  if (std::ranges::count(
          std::array{table.has("must"), table.has("must_not"), table.has("max_lines")}, true) !=
      1) {
    table.reject("", "a rule has exactly one of 'must', 'must_not' and 'max_lines'");
  }
  Rule rule{.is_required = table.has("must")};
  rule.subject = table.has("max_lines") ? Subject::length : read_subject(table, rule.is_required);
  if (rule.subject == Subject::private_data) {
    rule.class_name = read_name(table, "class");
  } else if (rule.subject != Subject::mutable_global) {
    rule.function = read_name(table, "function");
  }
  if (rule.subject == Subject::call) {
    table.text("callee");
    rule.callee = read_name(table, "callee");
  }
  if (rule.subject == Subject::length) {
    const std::int64_t lines = table.integer("max_lines");
    if (lines < 1 || lines > 100'000) {
      table.reject("max_lines", "'max_lines' must be from 1 to 100000");
    }
    rule.max_lines = static_cast<int>(lines);
  }
  return rule;
}

void write_rule(const Rule& rule, const TomlWriter& table) {
  if (rule.subject == Subject::length) {
    table.set_integer("max_lines", rule.max_lines);
  } else {
    table.set_text(rule.is_required ? "must" : "must_not",
                   std::ranges::find(words, rule.subject, &Word::subject)->text);
  }
  for (const auto& [key, name] : {std::pair{"function", rule.function},
                                  {"callee", rule.callee},
                                  {"class", rule.class_name}}) {
    if (!name.empty()) {
      table.set_text(key, name);
    }
  }
}

}  // namespace gradekit
