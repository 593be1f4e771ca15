#include "grading/intake/old_versions.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "grading/intake/file_names.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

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

// Of the stub's main, which may be a driver that needs no edit.
bool is_unfinished(const SentFile& main, const Assignment& assignment) {
  const auto finished =
      assignment.reference.empty()
          ? std::nullopt
          : try_read_file(assignment.reference / assignment.specification.build.main_file);
  return finished &&
         words_of(bare_code(*finished)) != words_of(bare_code(source_text(main, assignment)));
}

}  // namespace

Functions functions_in(std::string_view text) {
  static const RE2 method(R"((\w+\s*::\s*~?(?:operator\W+|\w+)\s*)\()", RE2::Latin1);
  const std::string code = bare_code(text);
  Functions functions;
  for (const FunctionBody& body : function_bodies(code)) {
    const std::size_t start = code.find_last_of(";{}", body.open - 1) + 1;
    std::string name = body.name;
    if (!body.is_global) {
      RE2::PartialMatch(code.substr(start, body.open - start), method, &name);
    }
    functions.insert(name);
  }
  return functions;
}

bool has_most_of(const Functions& functions, const Functions& original, MainCounts main_counts) {
  if (main_counts == MainCounts::yes && original.contains("main")) {
    return functions.contains("main");
  }
  int balance = 0;
  for (const std::string& name : original) {
    balance += name == "main" ? 0 : functions.contains(name) ? 1 : -1;
  }
  return balance > 0;
}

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
  std::set<std::string> names;
  Functions functions;
  for (const SentFile* file : outside) {
    std::ranges::transform(find_include_lines(source_text(*file, assignment)),
                           std::inserter(in_use, in_use.end()), old_folder_in, &IncludeLine::name);
    names.insert(plain_name(file->path));
    functions.merge(functions_in(source_text(*file, assignment)));
  }
  std::set<std::string> versions;
  for (const SentFile* file : code) {
    const std::string folder = old_folder_in(file->path);
    if (!in_use.contains(folder) &&
        (names.contains(plain_name(file->path)) ||
         has_most_of(functions, functions_in(source_text(*file, assignment)), MainCounts::yes))) {
      versions.insert(folder);
    }
  }
  return those(code, [&](auto* file) { return versions.contains(old_folder_in(file->path)); });
}

SentFiles renamed_headers(const std::string& path, const SentFiles& files,
                          const Assignment& assignment) {
  const auto stem_of = [](const std::string& name) {
    return fold_name(fs::path(name).stem().string());
  };
  const SentFiles alike = those(files, [&](auto* file) {
    return is_code_name(file->path) && !file->is_link &&
           contains(stem_of(file->path), stem_of(path));
  });
  const auto is_other_header = [&](const SentFile* file) {
    return is_header_name(file->path) && base_name(file->path) != base_name(path);
  };
  if (std::ranges::none_of(alike, is_other_header)) {
    return {};
  }
  const SentFiles work = those(alike, [&](auto* file) { return is_work(*file, assignment); });
  const auto has_source = [&](const std::string& header) {
    return std::ranges::any_of(work, [&](auto* file) {
      return is_source_name(file->path) && stem_of(file->path) == stem_of(header);
    });
  };
  const std::set<std::string> asked = asked_paths(assignment);
  const auto stub = assignment.stub.empty() ? std::nullopt : try_read_file(assignment.stub / path);
  return those(work, [&](const SentFile* file) {
    const bool is_renamed = stem_of(file->path) != stem_of(path);
    return is_other_header(file) && has_source(file->path) && !(is_renamed && has_source(path)) &&
           std::ranges::count(asked, base_name(file->path), base_name) == 0 &&
           !is_put_aside(file->path, "") &&
           (!stub || shares_lines(*stub, source_text(*file, assignment), 2));
  });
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
  std::map<const SentFile*, Functions> known;
  const auto functions_of = [&](const SentFile* file) -> const Functions& {
    const auto [place, is_new] = known.try_emplace(file);
    return is_new ? place->second = functions_in(source_text(*file, assignment)) : place->second;
  };
  return those(sources, [&](const SentFile* file) {
    if (unclaimed.empty() || sources.size() < 2 || is_among(rules.student_tests, file) ||
        is_among(assignment.required_files, file)) {
      return false;
    }
    const bool is_stub = !is_work(*file, assignment);
    if (!is_among(asked, file) && (!is_stub || assignment.specification.runs_commands)) {
      return false;
    }
    const bool is_in_place = std::ranges::any_of(asked, [&](const std::string& path) {
      return !folder_of(path).empty() && has_tail(file->path, path);
    });
    const bool counts_main = plain_name(file->path) == plain_name(rules.main_file) &&
                             (!is_stub || asked.size() == 1 || is_unfinished(*file, assignment));
    return std::ranges::any_of(unclaimed, [&](const SentFile* other) {
      return (is_stub ? !is_put_aside(other->path, project_folder(file->path))
                      : !is_in_place && is_put_aside(file->path, project_folder(other->path))) &&
             has_most_of(functions_of(other), functions_of(file),
                         counts_main ? MainCounts::yes : MainCounts::no) &&
             is_work(*other, assignment);
    });
  });
}

}  // namespace gradekit
