#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

struct TomlSource {
  std::string name;
  std::vector<std::string> lines;
};

/// A parsed value that remembers where it stood and whether it was read. It keeps toml++, which is
/// slow to compile, out of its readers.
struct TomlNode {
  enum class Type { table, list, text, integer, number, flag };
  Type type = Type::table;
  std::string key;
  std::string text;
  std::int64_t integer = 0;
  double number = 0;
  std::vector<std::shared_ptr<TomlNode>> children;

  std::shared_ptr<const TomlSource> source;
  std::size_t line = 1;
  std::size_t column = 1;
  bool read = false;
  std::vector<std::string> asked_keys;
};

std::shared_ptr<TomlNode> parse_toml(std::string_view bytes, const std::string& name);

/// Throws "file:line: cause", then the line with a marker under the spot.
[[noreturn]] void reject_at(const TomlNode& node, std::string_view cause);

}  // namespace gradekit
