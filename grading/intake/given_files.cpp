#include "grading/intake/given_files.hpp"

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string decoded(const std::string& bytes, const Assignment& assignment) {
  return decode_source(bytes, assignment.specification.build.encoding).text;
}

// Whether some code includes a file of this name by another path than the course's.
bool is_included_apart(const std::string& course_path, const SentFiles& files,
                       const Assignment& assignment) {
  return std::ranges::any_of(files, [&](const SentFile* file) {
    if (!is_code_name(file->path) || file->is_link) {
      return false;
    }
    return std::ranges::any_of(
        find_include_lines(source_text(*file, assignment)), [&](const IncludeLine& line) {
          return has_tail(line.name, base_name(course_path)) && !has_tail(line.name, course_path);
        });
  });
}

}  // namespace

bool shares_lines(const std::string& original, const std::string& text, long odds) {
  std::set<std::string> lines;
  for (const std::string& line : split_lines(text)) {
    lines.emplace(trim(line));
  }
  long balance = 0;
  for (const std::string& line : split_lines(original)) {
    constexpr std::size_t telling_length = 4;
    if (trim(line).size() >= telling_length && !line.starts_with('#')) {
      balance += lines.contains(std::string(trim(line))) ? odds - 1 : -1;
    }
  }
  return balance > 0 || original == text;
}

std::set<std::string> asked_paths(const Assignment& assignment) {
  const BuildRules& rules = assignment.specification.build;
  std::set<std::string> paths(rules.files.begin(), rules.files.end());
  paths.insert(rules.headers.begin(), rules.headers.end());
  paths.insert(assignment.required_files.begin(), assignment.required_files.end());
  std::erase_if(paths, [&](const std::string& path) { return rules.course.contains(path); });
  return paths;
}

std::string source_text(const SentFile& file, const Assignment& assignment) {
  return decoded(file.read(), assignment);
}

std::string course_text(const std::string& path, const Assignment& assignment) {
  return decoded(assignment.specification.build.course.at(path), assignment);
}

bool is_untouched_stub(const SentFile& file, const std::string& path,
                       const Assignment& assignment) {
  const auto stub = assignment.stub.empty() ? std::nullopt : try_read_file(assignment.stub / path);
  return stub && !file.is_link && decoded(*stub, assignment) == decoded(file.read(), assignment);
}

bool is_course_copy(const SentFile& file, const std::string& path, const SentFiles& all,
                    const Assignment& assignment) {
  if (file.is_link || plain_name(file.path) != plain_name(path)) {
    return false;
  }
  if (contains(path, "/") && has_tail(fold_name(file.path), fold_name(path))) {
    return true;
  }
  const std::string text = course_text(path, assignment);
  // A student's own library may have a Makefile too. A command gets the course's at its place.
  if (assignment.specification.runs_commands && is_build_file_name(path)) {
    return source_text(file, assignment) == text;
  }
  const auto same_name = [&](auto& asked) { return plain_name(asked) == plain_name(path); };
  if (std::ranges::any_of(asked_paths(assignment), same_name)) {
    return false;
  }
  // A student's own table.cpp or tiles.hpp is no copy of the course's.
  if (base_name(file.path) != base_name(path) || (is_source_name(path) && contains(path, "/"))) {
    return shares_lines(text, source_text(file, assignment), 2);
  }
  return !contains(path, "/") || shares_lines(text, source_text(file, assignment), 5) ||
         !is_included_apart(path, all, assignment);
}

}  // namespace gradekit
