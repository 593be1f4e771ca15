#include "grading/intake/old_versions.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"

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
    if (is_source_name(path) && !in_use.contains(name_of_folder(path)) &&
        std::ranges::any_of(function_bodies(text), is_repeated)) {
      versions.insert(path);
    }
  }
  return versions;
}

}  // namespace gradekit
