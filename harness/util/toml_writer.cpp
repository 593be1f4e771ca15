#include "harness/util/toml_writer.hpp"

#include <toml++/toml.h>

#include <sstream>

#include "harness/util/toml_node.hpp"

namespace gradekit {
namespace {

void append_copy(const TomlNode& node, toml::array& list) {
  using Type = TomlNode::Type;
  toml::array children;
  for (const auto& child : node.children) {
    append_copy(*child, children);
  }
  if (node.type == Type::table) {
    toml::table table;
    for (std::size_t i = 0; i < children.size(); ++i) {
      table.insert(node.children[i]->key, std::move(children[i]));
    }
    list.push_back(std::move(table));
  } else if (node.type == Type::list) {
    list.push_back(std::move(children));
  } else if (node.type == Type::text) {
    list.push_back(node.text);
  } else if (node.type == Type::integer) {
    list.push_back(node.integer);
  } else if (node.type == Type::number) {
    list.push_back(node.number);
  } else {
    list.push_back(node.integer != 0);
  }
}

}  // namespace

struct TomlWriter::Node {
  std::shared_ptr<toml::table> file = std::make_shared<toml::table>();
  toml::table* table = file.get();
};

TomlWriter::TomlWriter() : m_node(std::make_shared<Node>()) {}

TomlWriter::TomlWriter(std::shared_ptr<Node> node) : m_node(std::move(node)) {}

void TomlWriter::set_text(std::string_view key, std::string_view text) const {
  m_node->table->insert_or_assign(key, text);
}

void TomlWriter::set_integer(std::string_view key, std::int64_t integer) const {
  m_node->table->insert_or_assign(key, integer);
}

void TomlWriter::set_number(std::string_view key, double number) const {
  m_node->table->insert_or_assign(key, number);
}

void TomlWriter::set_texts(std::string_view key, const std::vector<std::string>& texts) const {
  if (!texts.empty()) {
    toml::array list;
    list.insert(list.end(), texts.begin(), texts.end());
    m_node->table->insert_or_assign(key, std::move(list));
  }
}

void TomlWriter::set_flag(std::string_view key, bool flag) const {
  if (flag) {
    m_node->table->insert_or_assign(key, true);
  }
}

void TomlWriter::copy(const TomlNode& value) const {
  toml::array holder;
  append_copy(value, holder);
  m_node->table->insert_or_assign(value.key, std::move(holder[0]));
}

TomlWriter TomlWriter::table(std::string_view key) const {
  toml::table* inner = m_node->table->emplace<toml::table>(key).first->second.as_table();
  return TomlWriter(std::make_shared<Node>(Node{m_node->file, inner}));
}

TomlWriter TomlWriter::append(std::string_view key) const {
  toml::array* list = m_node->table->emplace<toml::array>(key).first->second.as_array();
  list->push_back(toml::table());
  return TomlWriter(std::make_shared<Node>(Node{m_node->file, list->back().as_table()}));
}

std::string TomlWriter::text() const {
  // With no multi-line strings, a change of the file's line ends cannot change a value.
  std::ostringstream text;
  text << toml::toml_formatter(*m_node->table, toml::format_flags::allow_unicode_strings) << '\n';
  return text.str();
}

}  // namespace gradekit
