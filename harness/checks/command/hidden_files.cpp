#include "harness/checks/command/hidden_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using PathWords = std::set<std::string>;

void add_path_words(std::string text, PathWords& words) {
  std::ranges::replace_if(
      text,
      [](char letter) {
        return contains("\t\r\n;|&()<>'\"`=,:", {&letter, 1});
      },
      ' ');
  for (const std::string& word : split(text, ' ')) {
    words.emplace(trim_end(fs::path(word).lexically_normal().string(), "/"));
  }
}

// By its last part too, since a command may change its folder first.
bool is_named_by(const PathWords& words, const fs::path& path) {
  const std::string name = path.filename();
  return std::ranges::any_of(words, [&](const std::string& word) {
    const bool is_pattern = contains(word, "*") && word.find_first_of("./") != std::string::npos;
    return word == name || word.ends_with('/' + name) ||
           (is_pattern && (fnmatch(word.c_str(), path.c_str(), FNM_PATHNAME) == 0 ||
                           fnmatch(word.c_str(), name.c_str(), 0) == 0));
  });
}

bool leads_into(const PathWords& words, const fs::path& folder) {
  return std::ranges::any_of(words, [&](const std::string& word) {
    return contains('/' + word + '/', '/' + folder.filename().string() + '/');
  });
}

// make and CMake find their files unasked.
bool is_read_by(const PathWords& words, const fs::path& path) {
  return is_makefile_name(path.string()) || path.filename() == "CMakeLists.txt" ||
         is_named_by(words, path);
}

PathWords words_reached_by(const CommandCheck& check) {
  PathWords words;
  add_path_words(check.line + ' ' + check.run.setup.command, words);
  FileSet unread = check.run.invocation.files;
  while (std::erase_if(unread, [&](const auto& file) {
           const bool is_reached = is_read_by(words, file.first);
           add_path_words(is_reached ? file.second : "", words);
           return is_reached;
         }) > 0) {
  }
  return words;
}

}  // namespace

std::vector<std::string> files_given_away(const CommandCheck& hidden,
                                          const std::vector<const CommandCheck*>& open) {
  PathWords open_words;
  std::set<std::string_view> given;
  std::set<std::string_view> used;
  for (const CommandCheck* check : open) {
    open_words.merge(words_reached_by(*check));
  }
  for (const CommandCheck* check : open) {
    for (const auto& [path, bytes] : check->run.invocation.files) {
      given.insert(bytes);
      if (is_read_by(open_words, path)) {
        used.insert(bytes);
      }
    }
  }
  PathWords words;
  add_path_words(hidden.line, words);
  std::vector<std::string> paths;
  for (const auto& [path, bytes] : hidden.run.invocation.files) {
    if (trim(bytes).empty() || !given.contains(bytes) || used.contains(bytes)) {
      continue;
    }
    bool is_named = is_named_by(words, path);
    for (fs::path folder = fs::path(path).parent_path(); folder.has_filename();
         folder = folder.parent_path()) {
      is_named |= is_named_by(words, folder) && !leads_into(open_words, folder);
    }
    if (is_named) {
      paths.push_back(path);
    }
  }
  return paths;
}

}  // namespace gradekit
