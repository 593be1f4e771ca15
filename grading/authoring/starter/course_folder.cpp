#include "grading/authoring/starter/course_folder.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grading/authoring/starter/solution_layout.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_script_file(const std::string& path, const std::string& text) {
  return is_build_file_name(path) || text.starts_with("#!") || path.ends_with(".sh") ||
         path.ends_with(".py");
}

// Last term's work is no part of the solution, and must reach no student.
void set_submissions_aside(CourseFolder& course) {
  static const RE2 pattern(
      R"((?i)^(?:[^/]*[-_ ])?(?:submissions|handins|students)(?:[-_ \d][^/]*)?/)");
  std::set<std::string> folders;
  for (const auto& [path, bytes] : course.files) {
    if (is_code_name(path) && RE2::PartialMatch(path, pattern)) {
      folders.insert(path.substr(0, path.find('/')));
    }
  }
  for (const std::string& folder : folders) {
    FileSet rest = course.files;
    std::erase_if(rest, [&](const auto& file) { return lies_in(file.first, folder); });
    if (std::ranges::any_of(names_of(rest), is_code_name)) {
      course.files = rest;
      course.set_aside[folder + '/'] = "taken for students' work";
      course.notes.push_back(fmt::format("Left out {}/, as students' work.", folder));
    }
  }
}

// Such as old/, unless something outside it names it.
void set_old_code_aside(CourseFolder& course) {
  std::set<std::string> folders;
  bool has_other_code = false;
  for (const auto& [path, bytes] : course.files) {
    const std::string top = path.substr(0, path.find('/'));
    if (is_source_name(path) && !contains(to_lower(path), "test")) {
      if (top != path && is_put_aside(top + '/' + base_name(path), "")) {
        folders.insert(top);
      } else {
        has_other_code = true;
      }
    }
  }
  for (const std::string& folder : folders) {
    const auto needs_it = [&](const auto& file) {
      const auto& [path, text] = file;
      return lies_in(path, folder) ? contains(to_lower(path), "test")
             : is_code_name(path)  ? contains(text, folder + '/')
                                   : is_script_file(path, text) && mentions(text, folder);
    };
    if (has_other_code && std::ranges::none_of(course.files, needs_it)) {
      std::erase_if(course.files, [&](const auto& file) { return lies_in(file.first, folder); });
      course.set_aside[folder + '/'] = "taken for no part of the solution";
      course.notes.push_back(fmt::format("Left out {}/, which nothing uses.", folder));
    }
  }
}

// Exercism ships all but the first test turned off, and turns them on to grade.
void turn_tests_on(CourseFolder& course) {
  for (auto& [path, text] : course.files) {
    if (path.starts_with("test_") && contains(text, "TEST_IGNORE();")) {
      text = replace_all(text, "TEST_IGNORE();", "");
      course.notes.push_back(fmt::format("Took each TEST_IGNORE() out of the copy of {}.", path));
    }
    if (is_source_name(path) && contains(text, "EXERCISM_RUN_ALL_TESTS")) {
      course.flags = {"-DEXERCISM_RUN_ALL_TESTS"};
    }
  }
}

// What was built from the solution must not be there when a student's code is built.
const char* reason_to_set_aside(const std::string& path, const std::string& bytes) {
  if (contains('/' + path, "/.")) {
    return "hidden";
  }
  const bool is_built = bytes.starts_with("\177ELF") || bytes.starts_with("!<arch>") ||
                        bytes.starts_with("\xCF\xFA\xED\xFE") || path == "compile_commands.json";
  return is_built || junk_file(base_name(path)) == Junk::litter ? "left by a build or an editor"
                                                                : nullptr;
}

}  // namespace

CourseFolder read_course_folder(const fs::path& folder) {
  CourseFolder course{read_folder(folder)};
  const bool is_exercism = std::ranges::any_of(names_of(course.files), is_exercism_solution);
  set_submissions_aside(course);
  put_solution_in_place(course);
  set_old_code_aside(course);
  if (is_exercism) {
    turn_tests_on(course);
  }
  for (const std::string& path : names_of(course.files)) {
    const std::string& bytes = course.files.at(path);
    if (const char* reason = reason_to_set_aside(path, bytes)) {
      course.set_aside[path] = reason;
      course.files.erase(path);
      course.stub.erase(path);
    } else if (bytes.starts_with("#!") || path.ends_with(".sh")) {
      course.executables.insert(path);
    }
  }
  for (const char* place : {"build/compile_commands.json", "compile_commands.json"}) {
    course.compilation_database =
        try_read_file(folder / place).value_or(course.compilation_database);
  }
  return course;
}

std::string restoring_line(const CourseFolder& course) {
  std::string scripts;
  for (const auto& [path, text] : course.files) {
    if (is_script_file(path, text)) {
      scripts += text + '\n';
    }
  }
  std::set<std::string> folders;
  std::string copies;
  for (const auto& [from, to] : course.moved) {
    const std::string folder = folder_of(from);
    const std::string name =
        folder == folder_of(to) ? fs::path(from).stem().string() : from.substr(0, from.find('/'));
    if (course.files.contains(to) && !is_exercism_solution(from) && mentions(scripts, name)) {
      if (!folder.empty() && folders.insert(folder).second) {
        copies += fmt::format("mkdir -p {}; ", shell_word(folder));
      }
      copies += fmt::format("cp {} {}; ", shell_word(to), shell_word(from));
    }
  }
  return copies;
}

}  // namespace gradekit
