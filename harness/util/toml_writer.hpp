#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

struct TomlNode;

/// A table of a TOML file that is being written, for Table to read back. Copies share state. All
/// text must be valid UTF-8.
class TomlWriter {
public:
  /// The top of a new file.
  TomlWriter();

  void set_text(std::string_view key, std::string_view text) const;
  void set_integer(std::string_view key, std::int64_t integer) const;
  void set_number(std::string_view key, double number) const;
  /// An empty list and a false flag are left out, as Table reads an absent key that way.
  void set_texts(std::string_view key, const std::vector<std::string>& texts) const;
  void set_flag(std::string_view key, bool flag) const;

  /// Sets the key of a value that was parsed to that value, with all that is in it.
  void copy(const TomlNode& value) const;

  /// The table `[key]`, which is added if need be.
  TomlWriter table(std::string_view key) const;
  /// One more `[[key]]`.
  TomlWriter append(std::string_view key) const;

  std::string text() const;

private:
  struct Node;
  explicit TomlWriter(std::shared_ptr<Node> node);

  std::shared_ptr<Node> m_node;
};

}  // namespace gradekit
