// An edit changes a copy of the tree freely, and `fit` then makes it keep to the description again.
// Edits name fields by their place in a walk of the tree, which is the same in any copy.

#include "harness/checks/generated/shrinker.hpp"

#include <rapidcheck/Seq.h>
#include <rapidcheck/seq/Operations.h>
#include <rapidcheck/shrink/Shrink.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr int most_offers = 200;
// Of a large input, only so many are edited in one pass. The others' turn comes as it gets smaller.
constexpr std::size_t most_edited = 40;

struct Site {
  Field* field;
  Field* counter;  ///< The one value that its count depends on, or null
};
using Sites = std::vector<Site>;
using Edit = std::function<void(const Sites&)>;

void add_sites(Fields& fields, std::map<std::string, Field*> visible, Sites& sites) {
  for (Field& field : fields) {
    visible[field.rule->name] = &field;
    const std::optional<Span>& count = field.rule->count;
    const bool follows_one = count && count->low.names.size() == 1 && count->low.factor == 1;
    sites.push_back({&field, follows_one ? visible.at(count->low.names.front()) : nullptr});
  }
  for (Field& field : fields) {
    for (Item& item : field.items) {
      if (!item.fields.empty()) {
        add_sites(item.fields, visible, sites);
      }
    }
  }
}

// Outer fields come first.
Sites sites_of(Fields& fields) {
  Sites sites;
  add_sites(fields, {}, sites);
  return sites;
}

template <class Visit>
void for_each_item(const Sites& sites, const Visit& visit) {
  for (const Site& site : sites) {
    for (Item& item : site.field->items) {
      visit(*site.field, item);
    }
  }
}

// Sums are kept exact where they can be, as a step of 1 must still count among large numbers.
using ExactWeight = std::array<long double, 3>;

void add_weight(const Fields& fields, ExactWeight& weight) {
  for (const Field& field : fields) {
    for (const Item& item : field.items) {
      weight[0] += 1;
      weight[1] += item.number % field.rule->unit == 0 ? 0 : 1;
      weight[2] += std::abs(static_cast<long double>(item.number));
      add_weight(item.fields, weight);
    }
  }
}

ExactWeight exact_weight_of(const Fields& fields) {
  ExactWeight weight{};
  add_weight(fields, weight);
  return weight;
}

// The lists that share its count lose the same items, as a matrix loses a column.
void remove_items(const Sites& sites, std::size_t index, std::ptrdiff_t first,
                  std::ptrdiff_t size) {
  Field* const counter = sites[index].counter;
  if (counter != nullptr) {
    counter->items.front().number -= size;
  }
  // Inner fields first, since they go with their items.
  for (std::size_t i = sites.size(); i-- > 0;) {
    std::vector<Item>& items = sites[i].field->items;
    if ((i == index || (counter != nullptr && sites[i].counter == counter)) &&
        first + size <= std::ssize(items)) {
      items.erase(items.begin() + first, items.begin() + first + size);
    }
  }
}

// Keeps the signs, the order and the ties: 870 870 -52 becomes 1 1 -1.
void replace_by_ranks(const Sites& sites) {
  std::map<std::int64_t, std::int64_t> ranks = {{0, 0}};
  const auto is_free = [](const ValueRule& rule) {
    return rule.choices.empty() && !rule.is_measure;
  };
  for_each_item(sites, [&](const Field& field, const Item& item) {
    if (is_free(*field.rule)) {
      ranks[item.number] = 0;
    }
  });
  std::int64_t next = -std::distance(ranks.begin(), ranks.find(0));
  for (auto& [number, rank] : ranks) {
    rank = next++;
  }
  for_each_item(sites, [&](const Field& field, Item& item) {
    item.number = is_free(*field.rule) ? ranks[item.number] * field.rule->unit : item.number;
  });
}

std::vector<std::int64_t> simpler_numbers(const Field& field, std::int64_t number) {
  const std::int64_t unit = field.rule->unit;
  std::vector<std::int64_t> numbers;
  rc::seq::forEach(rc::shrink::towards(number / unit, field.simplest / unit),
                   [&](std::int64_t whole) { numbers.push_back(whole * unit); });
  if (number % unit != 0) {
    numbers.push_back(number - number % unit);
    rc::seq::forEach(rc::shrink::towards(number, field.simplest),
                     [&](std::int64_t fraction) { numbers.push_back(fraction); });
  }
  return numbers;
}

void add_removals(const Sites& sites, std::vector<Edit>& edits) {
  constexpr auto most_parts = static_cast<std::ptrdiff_t>(most_edited);
  for (std::size_t index = 0; index < std::min(sites.size(), most_edited); ++index) {
    const Field& field = *sites[index].field;
    const std::ptrdiff_t count = field.rule->count ? std::ssize(field.items) : 0;
    for (std::ptrdiff_t size = count; size > 0 && size * most_parts >= count; size /= 2) {
      for (std::ptrdiff_t first = 0; first + size <= count; first += size) {
        edits.emplace_back([=](const Sites& copy) { remove_items(copy, index, first, size); });
      }
    }
  }
}

// Each number goes with those that it ties with, and then alone.
void add_number_edits(const Sites& sites, std::vector<Edit>& edits) {
  std::size_t edited = 0;
  for (std::size_t index = 0; index < sites.size(); ++index) {
    const Field& field = *sites[index].field;
    for (std::size_t i = 0; i < field.items.size() && edited++ < most_edited; ++i) {
      const std::int64_t from = field.items[i].number;
      for (const std::int64_t to : simpler_numbers(field, from)) {
        edits.emplace_back([=, rule = field.rule](const Sites& copy) {
          for_each_item(copy, [&](const Field& other, Item& item) {
            const bool ties =
                other.rule->kin == rule->kin && other.rule->is_measure == rule->is_measure;
            item.number = ties && item.number == from ? to : item.number;
          });
        });
        edits.emplace_back([=](const Sites& copy) { copy[index].field->items[i].number = to; });
      }
    }
  }
}

std::vector<Edit> edits_for(Fields& fields) {
  const Sites sites = sites_of(fields);
  std::vector<Edit> edits;
  add_removals(sites, edits);
  edits.emplace_back(replace_by_ranks);
  add_number_edits(sites, edits);
  return edits;
}

std::optional<Fields> simpler_by(const Edit& edit, const Description& description, Fields& fields) {
  Fields copy = fields;
  edit(sites_of(copy));
  try {
    Chooser simplest;
    copy = fit(description, std::move(copy), simplest);
  } catch (const Error&) {
    return std::nullopt;  // It left some value with an empty range
  }
  return exact_weight_of(copy) < exact_weight_of(fields) ? std::optional(std::move(copy))
                                                         : std::nullopt;
}

}  // namespace

Weight weight_of(const Fields& fields) {
  const auto [items, fractions, sum] = exact_weight_of(fields);
  return {static_cast<double>(items), static_cast<double>(fractions), static_cast<double>(sum)};
}

void shrink_input(const Description& description, Fields fields,
                  const std::function<bool(const Invocation&, const Weight&)>& still_fails,
                  const std::function<bool()>& has_time) {
  std::set<std::string> offered = {digest_of(render(description, fields))};
  std::vector<Edit> edits = edits_for(fields);
  // After a success it goes on at the same place, since the edits before that have just failed.
  for (std::size_t next = 0, failures = 0;
       failures < edits.size() && offered.size() <= most_offers && has_time();) {
    std::optional<Fields> simpler = simpler_by(edits[next % edits.size()], description, fields);
    const Invocation input = simpler ? render(description, *simpler) : Invocation();
    if (simpler && offered.insert(digest_of(input)).second &&
        still_fails(input, weight_of(*simpler))) {
      fields = std::move(*simpler);
      next %= edits.size();
      edits = edits_for(fields);
      failures = 0;
    } else {
      ++next;
      ++failures;
    }
  }
}

}  // namespace gradekit
