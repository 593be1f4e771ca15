#include "harness/source/folder_kinds.hpp"

#include <algorithm>
#include <set>

#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Words = std::vector<std::string>;

// Of each folder between `project` and the file.
std::vector<Words> names_below(const std::string& project, const std::string& path) {
  if (!project.empty() && !path.starts_with(project + '/')) {
    return {};
  }
  std::vector<Words> names;
  for (const fs::path& folder : fs::path(path.substr(project.size())).parent_path()) {
    std::string name = to_lower(folder.string());
    std::ranges::replace_if(
        name, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    names.push_back(words_of(name));
  }
  return names;
}

bool is_for_headers(const fs::path& folder) {
  static const std::set<std::string> names = {"include", "includes", "inc", "headers"};
  return names.contains(to_lower(folder.filename().string()));
}

bool has_word_for_aside(const Words& name) {
  static const std::set<std::string> words = {
      "old",      "older",    "backup",   "backups",  "bak",   "copy",  "archive",
      "previous", "trash",    "tmp",      "temp",     "test",  "tests", "testing",
      "example",  "examples", "build",    "debug",    "out",   "stub",  "starter",
      "scratch",  "skeleton", "template", "practice", "tools", "bench", "benchmarks"};
  return std::ranges::any_of(name, [](const std::string& word) { return words.contains(word); });
}

}  // namespace

std::string project_folder(const std::string& path) {
  static const std::set<std::string> parts = {"src", "source", "sources", "lib", "app"};
  fs::path folder = fs::path(path).parent_path();
  while (is_for_headers(folder) || parts.contains(to_lower(folder.filename().string()))) {
    folder = folder.parent_path();
  }
  return folder;
}

std::set<std::string> header_folders(const FileSet& files) {
  std::set<std::string> folders;
  for (const auto& [path, text] : files) {
    for (fs::path folder = fs::path(path).parent_path(); !folder.empty();
         folder = folder.parent_path()) {
      if (is_header_name(path) && is_for_headers(folder)) {
        folders.insert(folder);
      }
    }
  }
  return folders;
}

bool may_be_put_aside(const std::string& path, const std::string& project) {
  return std::ranges::any_of(names_below(project, path), has_word_for_aside);
}

bool is_put_aside(const std::string& path, const std::string& project) {
  return std::ranges::any_of(names_below(project, path), [](const Words& name) {
    return has_word_for_aside(name) && std::ranges::all_of(name, [](const std::string& word) {
             return has_word_for_aside({word}) ||
                    contains(" my v version versions code files src ", ' ' + word + ' ');
           });
  });
}

}  // namespace gradekit
