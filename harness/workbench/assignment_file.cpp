#include "harness/workbench/assignment_file.hpp"

#include <fmt/core.h>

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

}  // namespace gradekit
