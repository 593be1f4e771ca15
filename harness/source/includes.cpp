#include "harness/source/includes.hpp"

#include "harness/util/text.hpp"

namespace gradekit {

std::string_view included_name(std::string_view line) {
  for (const std::string_view word : {"#", "include"}) {
    line = trim(line);
    if (!line.starts_with(word)) {
      return {};
    }
    line.remove_prefix(word.size());
  }
  line = trim(line);
  const std::size_t end = line.find_first_of("\">", 1);
  const bool opens = line.starts_with('"') || line.starts_with('<');
  return opens && end != std::string_view::npos ? line.substr(1, end - 1) : std::string_view();
}

std::vector<std::string> included_names(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string& line : split_lines(text)) {
    if (const std::string_view name = included_name(line); !name.empty()) {
      names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace gradekit
