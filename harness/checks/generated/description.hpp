#pragma once

// What `generate` and `values` say about a program's input. Every value comes down to a number from
// a range: a real is one in units of its last decimal, and a choice is the index of a text. A
// record is a choice of one text, and a word is a record whose text is a list of choices among
// letters.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gradekit {

/// Literal text, and then a value unless `name` is empty.
struct TextPart {
  std::string text;
  std::string name;
};
using Template = std::vector<TextPart>;

/// `factor` times the named values, plus `offset`. With no names it is just `offset`.
struct Amount {
  std::int64_t offset = 0;
  std::vector<std::string> names;
  std::int64_t factor = 1;
};

struct Span {
  Amount low;
  Amount high;
};

struct Choice {
  Template text;
  std::vector<std::string> fields;  ///< The values that it needs, each after those it depends on
};

struct ValueRule {
  std::string name;
  std::string where;  ///< "file:line", for errors
  Span range;
  std::int64_t unit = 1;        ///< What stands for 1: 100 with two decimals
  std::vector<Choice> choices;  ///< None for a number
  std::optional<Span> count;
  std::string separator = " ";
  bool sorted = false;
  bool distinct = false;
  std::string kin;                    ///< Values of the same kin may tie with each other
  std::vector<std::string> measures;  ///< The names in its range, count and length
  bool is_measure = false;            ///< Whether another value has it among those
};

struct Description {
  Template input;
  std::vector<Template> args;
  std::map<std::string, Template> files;
  std::vector<std::string> fields;  ///< The values that are drawn once for the whole input
  std::map<std::string, ValueRule> values;
};

}  // namespace gradekit
