#include "grading/intake/old_versions.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

std::string old_folder_of(const std::string& path) {
  static const RE2 named_old(R"((?i)^((?:.*/)?[^\pL/]*(?:old|older|backups?|bak|previous|trash))"
                             R"((?:[^\pL/]|v|versions?|attempts?|code|files|src|stuff)*)/)");
  std::string folder;
  RE2::PartialMatch(path, named_old, &folder);
  return folder;
}

std::set<std::string> old_versions(const FileSet& code, const std::set<std::string>& asked) {
  const auto name_of_folder = [](const std::string& path) {
    return fold_name(base_name(old_folder_of(clean_path(path).value_or(path))));
  };
  std::set<std::string> in_use = {""};
  std::ranges::transform(asked, std::inserter(in_use, in_use.end()), name_of_folder);
  std::set<std::string> functions;
  for (const auto& [path, text] : code) {
    if (old_folder_of(path).empty()) {
      std::ranges::transform(find_include_lines(text), std::inserter(in_use, in_use.end()),
                             name_of_folder, &IncludeLine::name);
      std::ranges::transform(function_bodies(text), std::inserter(functions, functions.end()),
                             &FunctionBody::name);
    }
  }
  const auto is_repeated = [&](const FunctionBody& body) { return functions.contains(body.name); };
  std::set<std::string> versions;
  for (const auto& [path, text] : code) {
    // A program may well have a part that is named "backup" or "trash".
    const std::string folder = name_of_folder(path);
    if (!in_use.contains(folder) &&
        (contains(folder, "old") ||
         (is_source_name(path) && std::ranges::any_of(function_bodies(text), is_repeated)))) {
      versions.insert(path);
    }
  }
  return versions;
}

bool is_set_aside(const std::string& path, const std::string& project) {
  static const std::set<std::string> words = {
      "old",   "older", "backup", "backups", "bak",     "copy",    "archive",  "previous",
      "trash", "tmp",   "temp",   "test",    "tests",   "testing", "example",  "examples",
      "build", "debug", "out",    "stub",    "starter", "scratch", "skeleton", "template"};
  if (!lies_in(path, project)) {
    return false;
  }
  std::string folders = to_lower(folder_of(path).substr(project.size()));
  std::ranges::replace_if(
      folders, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::ranges::any_of(split(folders, ' '), [](auto& word) { return words.contains(word); });
}

bool share_a_function(const std::string& left, const std::string& right) {
  return std::ranges::any_of(function_bodies(left), [&](const FunctionBody& body) {
    return defines_function(right, body.name);
  });
}

}  // namespace gradekit
