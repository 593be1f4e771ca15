#include "gradekit/table.hpp"

#include <fmt/core.h>

#include <climits>
#include <cmath>

#include "harness/util/text.hpp"
#include "harness/util/toml_node.hpp"

namespace gradekit {
namespace {

using Type = TomlNode::Type;
using NodePointer = std::shared_ptr<TomlNode>;

NodePointer find(TomlNode& table, std::string_view key) {
  for (const NodePointer& child : table.children) {
    if (child->key == key) {
      return child;
    }
  }
  table.asked_keys.emplace_back(key);
  return nullptr;
}

const NodePointer& expect(const NodePointer& node, std::string_view key, Type type) {
  constexpr const char* names[] = {"a table",        "a list",   "text in quotes",
                                   "a whole number", "a number", "true or false"};
  const bool widens = type == Type::number && node->type == Type::integer;
  if ((node->type != type && !widens) || !std::isfinite(node->number)) {
    reject_at(*node, fmt::format("{}'{}' must be {}", node->key.empty() ? "each item of " : "", key,
                                 names[static_cast<int>(type)]));
  }
  node->read = true;
  return node;
}

NodePointer required(TomlNode& table, std::string_view key, Type type) {
  if (const NodePointer node = find(table, key)) {
    return expect(node, key, type);
  }
  for (const NodePointer& child : table.children) {
    if (!child->read && !closest_word(child->key, {std::string(key)}).empty()) {
      reject_at(*child, fmt::format("'{}' is missing; is '{}' meant to be it?", key, child->key));
    }
  }
  reject_at(table, fmt::format("'{}' is missing", key));
}

template <class Read>
auto read_items(const NodePointer& list, std::string_view key, Type type, const Read& read) {
  std::vector<decltype(read(list))> items;
  if (list) {
    for (const NodePointer& item : expect(list, key, Type::list)->children) {
      items.push_back(read(expect(item, key, type)));
    }
  }
  return items;
}

std::vector<int> read_integers(const NodePointer& list, std::string_view key) {
  return read_items(list, key, Type::integer, [](const NodePointer& item) {
    if (item->integer < INT_MIN || item->integer > INT_MAX) {
      reject_at(*item, "this number is too large");
    }
    return static_cast<int>(item->integer);
  });
}

void reject_unread(const TomlNode& node) {
  for (const NodePointer& child : node.children) {
    if (!child->read && node.type == Type::table) {
      reject_at(*child, fmt::format("unknown key '{}'{}", child->key,
                                    suggestion(child->key, node.asked_keys)));
    }
    reject_unread(*child);
  }
}

}  // namespace

Table Table::parse(std::string_view bytes, const std::string& name) {
  return Table(parse_toml(bytes, name));
}

Table::Table(std::shared_ptr<TomlNode> node) : m_node(std::move(node)) {}

bool Table::has(std::string_view key) const {
  return find(*m_node, key) != nullptr;
}

bool Table::is_text(std::string_view key) const {
  return has(key) && find(*m_node, key)->type == Type::text;
}

bool Table::is_list(std::string_view key) const {
  return has(key) && find(*m_node, key)->type == Type::list;
}

std::vector<std::string> Table::keys() const {
  std::vector<std::string> names;
  for (const NodePointer& child : m_node->children) {
    names.push_back(child->key);
  }
  return names;
}

std::string Table::text(std::string_view key) const {
  return required(*m_node, key, Type::text)->text;
}

std::string Table::text(std::string_view key, std::string_view fallback) const {
  return has(key) ? text(key) : std::string(fallback);
}

std::int64_t Table::integer(std::string_view key) const {
  return required(*m_node, key, Type::integer)->integer;
}

std::int64_t Table::integer(std::string_view key, std::int64_t fallback) const {
  return has(key) ? integer(key) : fallback;
}

double Table::number(std::string_view key) const {
  return required(*m_node, key, Type::number)->number;
}

double Table::number(std::string_view key, double fallback) const {
  return has(key) ? number(key) : fallback;
}

bool Table::flag(std::string_view key, bool fallback) const {
  return has(key) ? required(*m_node, key, Type::flag)->integer != 0 : fallback;
}

std::vector<std::string> Table::texts(std::string_view key) const {
  if (is_text(key)) {
    return {text(key)};
  }
  return read_items(find(*m_node, key), key, Type::text,
                    [](const NodePointer& item) { return item->text; });
}

std::vector<int> Table::integers(std::string_view key) const {
  return read_integers(find(*m_node, key), key);
}

std::vector<double> Table::numbers(std::string_view key) const {
  return read_items(find(*m_node, key), key, Type::number,
                    [](const NodePointer& item) { return item->number; });
}

std::vector<std::vector<int>> Table::integer_rows(std::string_view key) const {
  return read_items(find(*m_node, key), key, Type::list,
                    [&](const NodePointer& row) { return read_integers(row, key); });
}

Table Table::table(std::string_view key) const {
  if (has(key)) {
    return Table(required(*m_node, key, Type::table));
  }
  auto empty = std::make_shared<TomlNode>();
  empty->source = m_node->source;
  empty->line = m_node->line;
  return Table(empty);
}

std::vector<Table> Table::tables(std::string_view key) const {
  const NodePointer list = find(*m_node, key);
  if (list && list->type == Type::table) {
    reject(key, fmt::format("'{0}' is a list of tables: write [[{0}]], with two brackets", key));
  }
  return read_items(list, key, Type::table, [](const NodePointer& item) { return Table(item); });
}

const TomlNode* Table::node(std::string_view key) const {
  const NodePointer found = find(*m_node, key);
  if (found) {
    found->read = true;
  }
  return found.get();
}

std::string Table::where(std::string_view key) const {
  const NodePointer node = has(key) ? find(*m_node, key) : m_node;
  return fmt::format("{}:{}", node->source->name, node->line);
}

void Table::reject(std::string_view key, const std::string& cause) const {
  reject_at(has(key) ? *find(*m_node, key) : *m_node, cause);
}

void Table::reject_unknown_keys() const {
  reject_unread(*m_node);
}

}  // namespace gradekit
