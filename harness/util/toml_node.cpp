#include "harness/util/toml_node.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Source = std::shared_ptr<const TomlSource>;

TomlNode node_at(const Source& source, const toml::source_position& position) {
  TomlNode node;
  node.source = source;
  node.line = std::max<std::size_t>(position.line, 1);
  node.column = std::max<std::size_t>(position.column, 1);
  return node;
}

std::string date_text(const toml::date& date) {
  return fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day);
}

std::string time_text(const toml::time& time) {
  return fmt::format("{:02}:{:02}:{:02}", time.hour, time.minute, time.second);
}

std::string scalar_text(const toml::node& value) {
  if (const auto* date = value.as_date()) {
    return date_text(**date);
  }
  if (const auto* time = value.as_time()) {
    return time_text(**time);
  }
  if (const auto* both = value.as_date_time()) {
    std::string text = date_text((*both)->date) + 'T' + time_text((*both)->time);
    if (const auto offset = (*both)->offset) {
      const int minutes = std::abs(offset->minutes);
      text +=
          fmt::format("{}{:02}:{:02}", offset->minutes < 0 ? '-' : '+', minutes / 60, minutes % 60);
    }
    return text;
  }
  return value.value_or(std::string());
}

std::shared_ptr<TomlNode> convert(const toml::node& value, const Source& source) {
  auto node = std::make_shared<TomlNode>(node_at(source, value.source().begin));
  if (const auto* table = value.as_table()) {
    for (const auto& [key, child] : *table) {
      TomlNode& added = *node->children.emplace_back(convert(child, source));
      added.key = key.str();
      added.line = key.source().begin.line;
      added.column = key.source().begin.column;
    }
    std::ranges::sort(node->children, {},
                      [](const auto& child) { return std::pair(child->line, child->column); });
  } else if (const auto* list = value.as_array()) {
    node->type = TomlNode::Type::list;
    for (const toml::node& child : *list) {
      node->children.push_back(convert(child, source));
    }
  } else if (const auto* integer = value.as_integer()) {
    node->type = TomlNode::Type::integer;
    node->integer = **integer;
    node->number = static_cast<double>(node->integer);
  } else if (const auto* number = value.as_floating_point()) {
    node->type = TomlNode::Type::number;
    node->number = **number;
  } else if (const auto* flag = value.as_boolean()) {
    node->type = TomlNode::Type::flag;
    node->integer = **flag ? 1 : 0;
  } else {
    node->type = TomlNode::Type::text;
    node->text = scalar_text(value);
  }
  return node;
}

// toml++ recurses once for each part of a dotted key, and overflows its stack on a huge one.
void reject_endless_keys(const Source& source) {
  constexpr std::ptrdiff_t most_parts = 5000;
  for (std::size_t i = 0; i < source->lines.size(); ++i) {
    const std::string_view line = source->lines[i];
    const std::string_view keys =
        trim(line).starts_with('[') ? line : line.substr(0, line.rfind('=') + 1);
    if (std::ranges::count(keys, '.') > most_parts) {
      reject_at(node_at(source, {static_cast<toml::source_index>(i + 1), 1}),
                "this key has too many dotted parts");
    }
  }
}

}  // namespace

std::shared_ptr<TomlNode> parse_toml(std::string_view bytes, const std::string& name) {
  const std::string text = decode_text(bytes).text;
  const Source source = std::make_shared<TomlSource>(TomlSource{name, split_lines(text)});
  reject_endless_keys(source);
  try {
    return convert(toml::parse(text), source);
  } catch (const toml::parse_error& error) {
    std::string cause(error.description());
    if (contains(cause, "time: expected ':'")) {
      cause += " (write the seconds too, as in 23:59:00)";
    }
    reject_at(node_at(source, error.source().begin), cause);
  }
}

void reject_at(const TomlNode& node, std::string_view cause) {
  constexpr std::size_t widest_line = 200;
  std::string message = fmt::format("{}:{}: {}", node.source->name, node.line, cause);
  const auto& lines = node.source->lines;
  if (node.line >= 1 && node.line <= lines.size() && lines[node.line - 1].size() <= widest_line) {
    message += fmt::format("\n  {}\n  {:>{}}", replace_all(lines[node.line - 1], "\t", " "), '^',
                           node.column);
  }
  throw Error(message);
}

}  // namespace gradekit
