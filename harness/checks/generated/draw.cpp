#include "harness/checks/generated/draw.hpp"

#include <algorithm>
#include <set>

#include "harness/util/error.hpp"

namespace gradekit {
namespace {

std::int64_t value_of(const Amount& amount, const Scope& scope) {
  std::int64_t product = amount.names.empty() ? 0 : amount.factor;
  for (const std::string& name : amount.names) {
    product *= scope.find(name)->items.front().number;
  }
  return product + amount.offset;
}

// A number that is taken already moves up to the next free one, going round at the end.
void make_distinct(std::vector<Item>& items, std::int64_t low, std::int64_t high) {
  // For each taken number, a later one with none free between them.
  std::map<std::int64_t, std::int64_t> onward;
  for (Item& item : items) {
    std::vector<std::int64_t> passed;
    for (; onward.contains(item.number); item.number = onward[item.number]) {
      passed.push_back(item.number);
    }
    passed.push_back(item.number);
    for (const std::int64_t number : passed) {
      onward[number] = item.number == high ? low : item.number + 1;
    }
  }
}

class Fitter {
public:
  Fitter(const Description& description, Chooser& chooser)
      : m_description(description), m_chooser(chooser) {}

  Fields fit_fields(const std::vector<std::string>& names, Fields draft, const Scope* outer) {
    Fields fields;
    const Scope scope{fields, outer};
    for (const std::string& name : names) {
      if (scope.find(name) == nullptr) {
        const ValueRule* rule = &m_description.values.at(name);
        const auto old = std::ranges::find(draft, rule, &Field::rule);
        Field field = old == draft.end() ? Field{rule} : std::move(*old);
        fit_items(field, count_for(field, old == draft.end(), scope), scope);
        fields.push_back(std::move(field));
      }
    }
    return fields;
  }

private:
  std::size_t count_for(const Field& field, bool is_new, const Scope& scope) {
    if (!field.rule->count) {
      return 1;
    }
    const std::int64_t low = value_of(field.rule->count->low, scope);
    const std::int64_t high = value_of(field.rule->count->high, scope);
    if (low > high) {
      throw Error("{}: this count or length can be [{}, {}], which is empty", field.rule->where,
                  low, high);
    }
    return static_cast<std::size_t>(
        is_new ? m_chooser.count(low, high)
               : std::clamp<std::int64_t>(std::ssize(field.items), low, high));
  }

  void fit_items(Field& field, std::size_t count, const Scope& scope) {
    const ValueRule& rule = *field.rule;
    field.items.resize(std::min(count, field.items.size()));
    if (count == 0) {
      return;
    }
    const std::int64_t low = value_of(rule.range.low, scope);
    const std::int64_t high = value_of(rule.range.high, scope);
    const std::size_t needed = rule.distinct ? count : 1;
    if (low > high ||
        static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) < needed - 1) {
      throw Error("{}: the range of '{}' can be [{}, {}], which {}", rule.where, rule.name,
                  low / rule.unit, high / rule.unit,
                  low > high ? "is empty" : fmt::format("has no {} distinct numbers", needed));
    }
    field.simplest = std::clamp<std::int64_t>(0, low, high);
    for (std::size_t i = 0; i < count; ++i) {
      if (i == field.items.size()) {
        field.items.push_back(m_chooser.item(rule, low, high));
      }
      Item& item = field.items[i];
      item.number = std::clamp(item.number, low, high);
      if (!rule.choices.empty()) {
        const Choice& choice = rule.choices[static_cast<std::size_t>(item.number)];
        item.fields = fit_fields(choice.fields, std::move(item.fields), &scope);
      }
      m_chooser.note(rule, item);
    }
    if (rule.distinct) {
      make_distinct(field.items, low, high);
    }
    if (rule.sorted) {
      std::ranges::sort(field.items, {}, &Item::number);
    }
  }

  const Description& m_description;
  Chooser& m_chooser;
};

std::string text_of(const Template& parts, const Scope& scope);

std::string text_of(const Item& item, const ValueRule& rule, const Scope& scope) {
  if (!rule.choices.empty()) {
    return text_of(rule.choices[static_cast<std::size_t>(item.number)].text, {item.fields, &scope});
  }
  if (rule.unit == 1) {
    return std::to_string(item.number);
  }
  const std::int64_t size = std::abs(item.number);
  return fmt::format("{}{}.{}", item.number < 0 ? "-" : "", size / rule.unit,
                     std::to_string(rule.unit + size % rule.unit).substr(1));
}

std::string text_of(const Template& parts, const Scope& scope) {
  std::string text;
  for (const TextPart& part : parts) {
    text += part.text;
    if (const Field* field = scope.find(part.name)) {
      for (const Item& item : field->items) {
        text += &item == field->items.data() ? "" : field->rule->separator;
        text += text_of(item, *field->rule, scope);
      }
    }
  }
  return text;
}

// A list that is all of an argument gives an argument for each item.
void add_arguments(const Template& parts, const Scope& scope, std::vector<std::string>& args) {
  const bool is_one_value = parts.size() == 2 && parts[0].text.empty() && parts[1].text.empty();
  const Field* field = is_one_value ? scope.find(parts[0].name) : nullptr;
  if (field == nullptr || field->rule->separator != " ") {
    args.push_back(text_of(parts, scope));
    return;
  }
  for (const Item& item : field->items) {
    args.push_back(text_of(item, *field->rule, scope));
  }
}

}  // namespace

const Field* Scope::find(const std::string& name) const {
  for (const Field& field : fields) {
    if (field.rule->name == name) {
      return &field;
    }
  }
  return outer == nullptr ? nullptr : outer->find(name);
}

Item Chooser::item(const ValueRule& /*rule*/, std::int64_t low, std::int64_t high) {
  return {std::clamp<std::int64_t>(0, low, high)};
}

Fields fit(const Description& description, Fields draft, Chooser& chooser) {
  return Fitter(description, chooser).fit_fields(description.fields, std::move(draft), nullptr);
}

Invocation render(const Description& description, const Fields& fields) {
  const Scope scope{fields};
  Invocation invocation{.input = text_of(description.input, scope)};
  for (const Template& arg : description.args) {
    add_arguments(arg, scope, invocation.args);
  }
  for (const auto& [name, text] : description.files) {
    invocation.files[name] = text_of(text, scope);
  }
  return invocation;
}

}  // namespace gradekit
