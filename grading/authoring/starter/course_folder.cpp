#include "grading/authoring/starter/course_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_exercism_solution(const std::string& path) {
  return path.starts_with(".meta/example.") || path.starts_with(".meta/exemplar.");
}

bool is_in_solution_folder(const std::string& path) {
  return std::ranges::any_of(split(to_lower(folder_of(path)), '/'), [](const std::string& name) {
    return contains(" solution solutions sol soln reference answer ", ' ' + name + ' ');
  });
}

// The file that students start from, of which `path` is the finished form. Empty unless just one
// is.
std::string stub_of(const std::string& path, const FileSet& files) {
  if (!is_code_name(path) || !(is_exercism_solution(path) || is_in_solution_folder(path))) {
    return "";
  }
  std::vector<std::string> found = names_of(files);
  std::erase_if(found, [&](const std::string& other) {
    if (is_exercism_solution(path)) {
      return contains(other, "/") || extension_of(other) != extension_of(path) ||
             other.starts_with("test_") || contains(other, "_test.");
    }
    return is_in_solution_folder(other) || base_name(other) != base_name(path);
  });
  return found.size() == 1 ? found.front() : "";
}

void put_solution_in_place(CourseFolder& course) {
  std::vector<std::string> moves;
  for (const std::string& path : names_of(course.files)) {
    const std::string stub = stub_of(path, course.files);
    if (!stub.empty() && course.stub.emplace(stub, course.files.at(stub)).second) {
      course.files[stub] = course.files.extract(path).mapped();
      course.set_aside[path] = "taken for the finished " + stub;
      moves.push_back(fmt::format("{} for the finished {}", path, stub));
    }
  }
  if (!moves.empty()) {
    course.notes.push_back(fmt::format("Took {}.", short_list(moves, 4)));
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
  put_solution_in_place(course);
  if (is_exercism) {
    turn_tests_on(course);
  }
  for (const std::string& path : names_of(course.files)) {
    const std::string& bytes = course.files.at(path);
    if (const char* reason = reason_to_set_aside(path, bytes)) {
      course.set_aside[path] = reason;
      course.files.erase(path);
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

}  // namespace gradekit
