#include "grading/intake/old_versions.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/source/includes.hpp"

namespace gradekit {
namespace {

// Empty if the path leads through none.
std::string old_folder_in(const std::string& path) {
  static const RE2 named_old(R"((?:^|/)([^\pL/]*(?:old|older))"
                             R"((?:[^\pL/]|v|versions?|attempts?|code|files|src|stuff)*)/)");
  std::string name;
  RE2::PartialMatch(fold_name(clean_path(path).value_or(path)), named_old, &name);
  return name;
}

bool is_work(const SentFile& file, const Assignment& assignment) {
  return !is_untouched_stub(file, base_name(file.path), assignment);
}

// A main says nothing of what a file is for, unless it is the one that the program starts in.
bool has_functions_of(const std::string& text, const std::string& original, bool counts_main) {
  std::set<std::string> names;
  for (const FunctionBody& body : function_bodies(text)) {
    names.insert(body.name);
  }
  int balance = 0;
  for (const FunctionBody& body : function_bodies(original)) {
    if (body.name == "main" && counts_main) {
      return names.contains("main");
    }
    balance += body.name == "main" ? 0 : names.contains(body.name) ? 1 : -1;
  }
  return balance > 0;
}

}  // namespace

SentFiles in_old_folders(const SentFiles& files, const Assignment& assignment) {
  const SentFiles code = those(files, [](auto* f) { return is_code_name(f->path) && !f->is_link; });
  const SentFiles outside = those(code, [](auto* f) { return old_folder_in(f->path).empty(); });
  if (outside.size() == code.size() ||
      std::ranges::none_of(outside, [&](auto* file) { return is_work(*file, assignment); })) {
    return {};
  }
  std::set<std::string> in_use = {""};
  std::ranges::transform(asked_paths(assignment), std::inserter(in_use, in_use.end()),
                         old_folder_in);
  for (const SentFile* file : outside) {
    std::ranges::transform(find_include_lines(source_text(*file, assignment)),
                           std::inserter(in_use, in_use.end()), old_folder_in, &IncludeLine::name);
  }
  std::set<std::string> versions;
  for (const SentFile* file : code) {
    const auto is_later = [&](const SentFile* other) {
      return plain_name(other->path) == plain_name(file->path) ||
             has_functions_of(source_text(*other, assignment), source_text(*file, assignment),
                              true);
    };
    if (const std::string folder = old_folder_in(file->path);
        !in_use.contains(folder) && !versions.contains(folder) &&
        std::ranges::any_of(outside, is_later)) {
      versions.insert(folder);
    }
  }
  return those(code, [&](auto* file) { return versions.contains(old_folder_in(file->path)); });
}

SentFiles replaced_by_others(const SentFiles& files, const Assignment& assignment) {
  const BuildRules& rules = assignment.specification.build;
  const std::set<std::string> asked = asked_paths(assignment);
  const auto is_among = [](const auto& paths, const SentFile* file) {
    return std::ranges::count(paths, plain_name(file->path), plain_name) > 0;
  };
  const SentFiles sources =
      those(files, [](auto* f) { return is_source_name(f->path) && !f->is_link; });
  const SentFiles unclaimed = those(sources, [&](auto* file) { return !is_among(asked, file); });
  return those(sources, [&](const SentFile* file) {
    if (unclaimed.empty() || !is_among(asked, file) || is_among(rules.student_tests, file)) {
      return false;
    }
    const bool is_stub = !is_work(*file, assignment);
    const bool is_in_place = std::ranges::any_of(asked, [&](const std::string& path) {
      return !folder_of(path).empty() && has_tail(file->path, path);
    });
    // Beside other files to write, the stub's main may be a driver that needs no edit.
    const bool counts_main =
        plain_name(file->path) == plain_name(rules.main_file) && (!is_stub || asked.size() == 1);
    return std::ranges::any_of(unclaimed, [&](const SentFile* other) {
      return (is_stub ? !is_put_aside(other->path, project_folder(file->path))
                      : !is_in_place && is_put_aside(file->path, project_folder(other->path))) &&
             has_functions_of(source_text(*other, assignment), source_text(*file, assignment),
                              counts_main) &&
             is_work(*other, assignment);
    });
  });
}

}  // namespace gradekit
