#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

struct TomlNode;

/// A TOML table that is read strictly. A missing key, a value of the wrong type and a key that
/// nobody read each throw an error that shows the file, the line and the cause. Copies share state.
class Table {
public:
  /// Takes UTF-8, UTF-16 or windows-1252. `name` is what errors call the file.
  static Table parse(std::string_view bytes, const std::string& name);

  explicit Table(std::shared_ptr<TomlNode> node);

  bool has(std::string_view key) const;
  bool is_text(std::string_view key) const;
  bool is_list(std::string_view key) const;
  /// In the order of the file.
  std::vector<std::string> keys() const;

  /// A string. A TOML date or time is returned as ISO 8601 text.
  std::string text(std::string_view key) const;
  std::string text(std::string_view key, std::string_view fallback) const;
  std::int64_t integer(std::string_view key) const;
  std::int64_t integer(std::string_view key, std::int64_t fallback) const;
  /// A finite number, written with or without a decimal point.
  double number(std::string_view key) const;
  double number(std::string_view key, double fallback) const;
  bool flag(std::string_view key, bool fallback = false) const;

  /// An absent list or table is empty. One string stands for a list of one.
  std::vector<std::string> texts(std::string_view key) const;
  std::vector<int> integers(std::string_view key) const;
  std::vector<double> numbers(std::string_view key) const;
  std::vector<std::vector<int>> integer_rows(std::string_view key) const;
  Table table(std::string_view key) const;
  std::vector<Table> tables(std::string_view key) const;

  /// For gradekit's own use: the value as it was parsed, or null. It then counts as read.
  const TomlNode* node(std::string_view key) const;

  /// "file:line" of the key, or of the table itself if the key is absent or empty.
  std::string where(std::string_view key = "") const;
  [[noreturn]] void reject(std::string_view key, const std::string& cause) const;
  /// Refuses the first key, here or in any table within, that was never read.
  void reject_unknown_keys() const;

private:
  std::shared_ptr<TomlNode> m_node;
};

}  // namespace gradekit
