#include "harness/util/named_files.hpp"

#include <glob.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

std::vector<fs::path> expand(const fs::path& folder, const std::string& pattern) {
  if (is_file(folder / pattern) || is_folder(folder / pattern)) {
    return {folder / pattern};
  }
  std::string literal;
  for (const char letter : folder.string()) {
    literal += contains("*?[\\", {&letter, 1}) ? std::string{'\\', letter} : std::string{letter};
  }
  glob_t found{};
  std::vector<fs::path> paths;
  if (glob((fs::path(literal) / pattern).c_str(), 0, nullptr, &found) == 0) {
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
  return paths;
}

}  // namespace

std::string BaseFolder::show(const fs::path& path) const {
  return (shown / (path.is_absolute() ? path.lexically_relative(folder) : path)).lexically_normal();
}

fs::path BaseFolder::existing_file(const Table& table, std::string_view key) const {
  if (!table.has(key)) {
    return {};
  }
  const std::string name = table.text(key);
  if (!is_file(folder / name)) {
    table.reject(key, fmt::format("there is no file {}", show(name)));
  }
  return (folder / name).lexically_normal();
}

fs::path BaseFolder::existing_folder(const Table& table, std::string_view key) const {
  if (!table.has(key)) {
    return {};
  }
  const std::string name = table.text(key);
  if (name.empty() || !is_folder(folder / name)) {
    table.reject(key, fmt::format("there is no folder {}", name.empty() ? "''" : show(name)));
  }
  return fs::canonical(folder / name);
}

std::vector<std::string> BaseFolder::matches(const Table& table, std::string_view key) const {
  std::vector<std::string> names;
  for (const std::string& pattern : table.texts(key)) {
    const std::vector<std::string> found = matching_files(folder, pattern);
    if (found.empty()) {
      table.reject(key, fmt::format("no file matches '{}'", pattern.empty() ? "" : show(pattern)));
    }
    for (const std::string& name : found) {
      if (std::ranges::count(names, name) == 0) {
        names.push_back(name);
      }
    }
  }
  return names;
}

std::vector<std::string> matching_files(const fs::path& folder, const std::string& pattern) {
  std::set<std::string> names;
  const auto add = [&](const fs::path& path) {
    if (is_file(path)) {
      names.insert(path.lexically_normal().lexically_relative(folder).generic_string());
    }
  };
  if (pattern.empty()) {
    return {};
  }
  for (const fs::path& path : expand(folder, pattern)) {
    add(path);
    if (is_folder(path)) {
      for (const auto& entry : fs::recursive_directory_iterator(path)) {
        if (!entry.path().filename().string().starts_with('.')) {
          add(entry.path());
        }
      }
    }
  }
  return {names.begin(), names.end()};
}

bool stays_inside(const std::string& path) {
  const fs::path normal = fs::path(path).lexically_normal();
  return !path.empty() && normal.is_relative() && *normal.begin() != ".." && normal != ".";
}

bool is_plain_name(const std::string& name) {
  return !name.empty() && name[0] != '.' && name[0] != '-' &&
         std::ranges::all_of(name, [](unsigned char letter) {
           return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
         });
}

std::string read_text(const fs::path& path) {
  return decode_text(read_file(path)).text;
}

}  // namespace gradekit
