#include <algorithm>
#include <array>

#include "grading/assignment/rules.hpp"
#include "harness/compile/flags.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/source/standard_headers.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Where the headers go that a build needs from the assignment's own folders.
const std::string borrowed_folder = "course/include";

// "-I lib", in one item or in two, becomes "-Ilib".
std::vector<std::string> with_values_joined(const std::vector<std::string>& given) {
  constexpr std::array options = {"-I", "-isystem", "-iquote", "-include", "-D", "-U"};
  std::vector<std::string> flags;
  for (std::string flag : given) {
    for (const std::string option : options) {
      flag = flag.starts_with(option + ' ') ? option + flag.substr(option.size() + 1) : flag;
    }
    if (!flags.empty() && std::ranges::count(options, flags.back()) > 0) {
      flags.back() += flag;
    } else {
      flags.push_back(flag);
    }
  }
  return flags;
}

void check_flag(const Table& table, const std::string& flag) {
  if (flag.starts_with("-std=")) {
    table.reject("flags", "set the language standard with the key 'standard'");
  }
  for (const char* start : {"-fsanitize", "--coverage", "-fprofile-arcs", "-pg"}) {
    if (flag.starts_with(start)) {
      table.reject("flags", fmt::format("leave out {}: gradekit instruments the code itself, as "
                                        "the key 'sanitizers' says",
                                        flag));
    }
  }
  if (!flag.starts_with('-') || contains(flag, " -")) {
    table.reject("flags", fmt::format("'{}' is not one flag; write a list such as "
                                      "[\"-Wall\", \"-DSIZE=8\"]",
                                      flag));
  }
}

// Only what the solution includes is taken, since the folder may hold hidden tests too.
FileSet headers_to_borrow(const SourceTree& solution, const fs::path& folder,
                          const std::vector<std::string>& forced) {
  FileSet headers;
  const auto take = [&](const std::string& name, const std::string& from) {
    std::error_code error;
    if (solution.resolve(name, from).empty() && stays_inside(name) &&
        fs::is_regular_file(folder / name, error)) {
      headers[fs::path(name).lexically_normal()] = read_text(folder / name);
    }
  };
  for (const std::string& name : forced) {
    take(name, "");
  }
  for (const auto& [path, text] : solution.files()) {
    for (const std::string& name : included_names(text)) {
      take(name, path);
    }
  }
  add_included_files(headers, folder, {""});
  return headers;
}

// A submission is compiled in a folder of its own, so they become files of the course's.
void borrow_headers(const Table& table, const AssignmentFile& file, BuildRules& rules) {
  const std::vector<std::string> forced = forced_includes(rules);
  FileSet files = rules.course;
  files.merge(file.reference_files());
  const SourceTree solution(files);
  FileSet headers = headers_to_borrow(SourceTree({}), file.home.folder, forced);
  for (const fs::path folder : include_folders(rules)) {
    if (folder.is_relative()) {
      headers.merge(headers_to_borrow(solution, file.home.folder / folder, forced));
    }
  }
  for (const std::string& name : forced) {
    if (!headers.contains(name) && solution.resolve(name, "").empty() && stays_inside(name) &&
        !is_system_header(name)) {
      table.reject("flags", fmt::format("there is no file {} to include", name));
    }
  }
  for (const auto& [name, text] : headers) {
    rules.course[fs::path(borrowed_folder) / name] = text;
  }
  if (!headers.empty()) {
    rules.flags.push_back("-I" + borrowed_folder);
  }
}

}  // namespace

void read_flags(const Table& table, const AssignmentFile& file, BuildRules& rules) {
  rules.flags = with_values_joined(table.texts("flags"));
  for (const std::string& flag : rules.flags) {
    check_flag(table, flag);
  }
  if (!file.is_handout() && !(forced_includes(rules).empty() && include_folders(rules).empty())) {
    borrow_headers(table, file, rules);
  }
}

}  // namespace gradekit
