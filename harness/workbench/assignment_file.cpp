#include "harness/workbench/assignment_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/util/text.hpp"

namespace gradekit {

std::vector<std::string> paths_in_submission(const Table& table, std::string_view key) {
  std::vector<std::string> paths = table.texts(key);
  for (std::string& path : paths) {
    if (!stays_inside(path) || contains(path, "*")) {
      table.reject(key, fmt::format("'{}' is not the path of one file within a submission", path));
    }
    path = fs::path(path).lexically_normal();
  }
  return paths;
}

void AssignmentFile::expect_in_reference(const Table& table, std::string_view key) const {
  if (is_handout()) {
    return;
  }
  for (const std::string& path : paths_in_submission(table, key)) {
    if (!fs::is_regular_file(reference / path) && !specification.build.course.contains(path)) {
      table.reject(key, fmt::format("the reference has no file {}", path));
    }
  }
}

// In the order of the enumeration.
constexpr std::array<std::string_view, 3> sanitizer_names = {"address", "thread", "none"};

std::optional<Sanitizers> read_sanitizers(const Table& table) {
  if (!table.has("sanitizers")) {
    return std::nullopt;
  }
  const auto* name = std::ranges::find(sanitizer_names, table.text("sanitizers"));
  if (name == sanitizer_names.end()) {
    table.reject("sanitizers", R"('sanitizers' must be "address", "thread" or "none")");
  }
  return static_cast<Sanitizers>(name - sanitizer_names.begin());
}

void write_sanitizers(const std::optional<Sanitizers>& sanitizers, const TomlWriter& table) {
  if (sanitizers) {
    table.set_text("sanitizers", sanitizer_names.at(static_cast<std::size_t>(*sanitizers)));
  }
}

bool asks_for(Sanitizers sanitizers, const AssignmentFile& file) {
  for (const char* key : {"check", "suite", "googletest", "program"}) {
    for (const Table& table : file.top.tables(key)) {
      if (read_sanitizers(table) == sanitizers) {
        return true;
      }
    }
  }
  return file.specification.build.sanitizers == sanitizers;
}

}  // namespace gradekit
