#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace gradekit {

/// Finds a class's names and ids in text, in any case or order, with or without accents, and
/// whatever they are joined to: "\tZed", "ZedFake_sum", or a sentence in a script without spaces.
class ClassNames {
public:
  void add(std::string_view identifier);

  /// Views into `text`, which may overlap. One word of a name counts from `shortest` bytes up.
  std::vector<std::string_view> find_in(std::string_view text, std::size_t shortest) const;

private:
  struct Part;

  static std::vector<Part> parts_of(std::string_view text);
  bool is_name(std::span<const Part> parts, std::size_t shortest) const;
  bool has_full_name_at_an_end(const std::string& word) const;

  std::unordered_set<std::string> m_words;
  std::unordered_set<std::string> m_full_names;  // Run together: "zedfake", "fakezed"
  std::unordered_set<std::string> m_ends;        // Of a name that came run together, as Canvas's do
  std::set<std::string> m_caseless;              // As written. These are found anywhere
};

}  // namespace gradekit
