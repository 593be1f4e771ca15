#include "harness/source/folder_kinds.hpp"

#include <algorithm>
#include <set>

#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Words = std::vector<std::string>;

Words words_in_name(const std::string& name) {
  std::string letters = to_lower(name);
  std::ranges::replace_if(
      letters, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return words_of(letters);
}

// Of each folder between `project` and the file.
std::vector<Words> names_below(const std::string& project, const std::string& path) {
  if (!project.empty() && !path.starts_with(project + '/')) {
    return {};
  }
  std::vector<Words> names;
  for (const fs::path& folder : fs::path(path.substr(project.size())).parent_path()) {
    names.push_back(words_in_name(folder));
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

bool is_named_as_old_version(const std::string& path, const FileSet& files) {
  Words rest = words_in_name(fs::path(path).stem());
  const auto is_marker = [](const std::string& word) {
    return contains(" old older backup bak draft orig original previous ", ' ' + word + ' ');
  };
  return std::erase_if(rest, is_marker) > 0 && std::ranges::any_of(files, [&](const auto& file) {
           return is_source_name(file.first) && words_in_name(fs::path(file.first).stem()) == rest;
         });
}

bool is_shelved(const std::string& path, const FileSet& files) {
  return is_put_aside(path, "") || is_named_as_old_version(path, files);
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
