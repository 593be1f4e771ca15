#pragma once

// One input, as the tree of numbers that it was made from.

#include "gradekit/program.hpp"
#include "harness/checks/generated/description.hpp"

namespace gradekit {

struct Field;
using Fields = std::vector<Field>;

struct Item {
  std::int64_t number = 0;
  Fields fields;  ///< Those of the chosen text that no text around it has
};

/// A value that has been drawn. Without a count it has one item.
struct Field {
  const ValueRule* rule = nullptr;
  std::int64_t simplest = 0;  ///< The number of its range that is nearest to 0
  std::vector<Item> items;
};

/// The fields of one text, within those of the texts around it.
struct Scope {
  const Fields& fields;
  const Scope* outer = nullptr;

  /// Null if there is none.
  const Field* find(const std::string& name) const;
};

/// Decides what an input lacks. This one takes the simplest.
class Chooser {
public:
  virtual ~Chooser() = default;
  virtual std::int64_t count(std::int64_t low, std::int64_t /*high*/) { return low; }
  /// Its fields may be left out.
  virtual Item item(const ValueRule& rule, std::int64_t low, std::int64_t high);
  /// Each item comes back here once it is whole.
  virtual void note(const ValueRule& /*rule*/, const Item& /*item*/) {}
};

/// The input nearest to `draft`, which may be empty, that keeps to the description. Throws an Error
/// if a range that depends on other values turns out to have too few numbers.
Fields fit(const Description& description, Fields draft, Chooser& chooser);

Invocation render(const Description& description, const Fields& fields);

}  // namespace gradekit
