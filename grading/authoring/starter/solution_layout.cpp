#include "grading/authoring/starter/solution_layout.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/toolchain/tool_runner.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string solution_words = "solutions?|sol|soln|reference|ref|answer";
const std::string starter_words = "starter(?:[-_]?(?:code|files))?|stub|skeleton|skel|handout";

bool is_one_of_words(const std::string& name, const std::string& words) {
  return RE2::FullMatch(to_lower(name), words);
}

bool is_in_solution_folder(const std::string& path) {
  return std::ranges::any_of(split(folder_of(path), '/'), [](const std::string& name) {
    return is_one_of_words(name, solution_words);
  });
}

// a.c for a_sol.c or sol_a.c, if that is there. An oracle for tests names its functions otherwise.
std::string namesake_without(const std::string& words, const std::string& path,
                             const FileSet& files) {
  std::string name = base_name(path);
  if (!is_code_name(path) ||
      !RE2::Replace(&name, fmt::format(R"((?i)^(?:{0})[-_]|[-_.](?:{0})(\.\w+)$)", words), "\\1")) {
    return "";
  }
  const auto other = files.find(path_in(folder_of(path), name));
  if (other == files.end()) {
    return "";
  }
  const std::vector<FunctionBody> own = function_bodies(files.at(path));
  const std::vector<FunctionBody> others = function_bodies(other->second);
  const bool is_alike = own.empty() || others.empty() ||
                        std::ranges::find_first_of(own, others, {}, &FunctionBody::name,
                                                   &FunctionBody::name) != own.end();
  return is_alike ? other->first : "";
}

// The file that students start from, of which `path` is the finished form. Empty unless just one
// is.
std::string stub_of(const std::string& path, const FileSet& files) {
  if (!is_code_name(path) || !(is_exercism_solution(path) || is_in_solution_folder(path))) {
    return namesake_without(solution_words, path, files);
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

// The first at the top that has such a name and holds code, with its slash.
std::string top_folder_named(const std::string& words, const FileSet& files) {
  for (const auto& [path, bytes] : files) {
    const std::size_t slash = path.find('/');
    if (slash != std::string::npos && is_code_name(path) &&
        is_one_of_words(path.substr(0, slash), words)) {
      return path.substr(0, slash + 1);
    }
  }
  return "";
}

void move_course_file(const std::string& from, const std::string& to, CourseFolder& course) {
  course.files[to] = course.files.extract(from).mapped();
  course.set_aside[from] = "taken for " + to;
  course.moved[from] = to;
}

// A student's top folder is the starter folder. The course's own top keeps what it has.
void lift_starter_and_solution(CourseFolder& course) {
  const std::string starter = top_folder_named(starter_words, course.files);
  const std::string solution = top_folder_named(solution_words, course.files);
  const std::vector<std::string> paths = names_of(course.files);
  const auto is_finished_at_top = [&](const std::string& path) {
    return path.starts_with(starter) && is_code_name(path) &&
           std::ranges::binary_search(paths, path.substr(starter.size()));
  };
  if (starter.empty() || (solution.empty() && std::ranges::none_of(paths, is_finished_at_top))) {
    return;
  }
  for (const std::string& folder : {starter, solution}) {
    for (const std::string& path : paths) {
      if (folder.empty() || !path.starts_with(folder)) {
        continue;
      }
      const std::string place = path.substr(folder.size());
      if (folder == starter) {
        course.stub[place] = course.files.at(path);
      }
      // The solution's notes are not to replace those that students get.
      const bool may_replace = is_code_name(path) || is_build_file_name(path);
      if (!std::ranges::binary_search(paths, place) &&
          (may_replace || !course.files.contains(place))) {
        move_course_file(path, place, course);
      } else if (solution.empty()) {
        course.files.erase(path);
        course.set_aside[path] = "taken for the stub of " + place;
      }
    }
  }
  course.notes.push_back(fmt::format("Took {} for the stub and {} for the solution.", starter,
                                     solution.empty() ? "the rest" : solution));
}

}  // namespace

bool is_exercism_solution(const std::string& path) {
  return path.starts_with(".meta/example.") || path.starts_with(".meta/exemplar.");
}

void put_solution_in_place(CourseFolder& course) {
  lift_starter_and_solution(course);
  const FileSet before = course.files;
  const SourceTree tree(before);
  std::vector<std::string> moves;
  std::vector<std::string> included;
  for (const std::string& path : names_of(course.files)) {
    if (const std::string stub = stub_of(path, course.files);
        !stub.empty() && course.stub.emplace(stub, course.files.at(stub)).second) {
      included = concatenate(included, tree.included_by(stub));
      move_course_file(path, stub, course);
      moves.push_back(fmt::format("{} for the finished {}", path, stub));
    } else if (const std::string done = namesake_without(starter_words, path, course.files);
               !done.empty() && course.stub.emplace(done, course.files.at(path)).second) {
      course.files.erase(path);
      course.set_aside[path] = "taken for the stub of " + done;
      moves.push_back(fmt::format("{} for the stub of {}", path, done));
    }
  }
  // Students also start from the headers that their code includes.
  for (const std::string& path : included) {
    if (is_header_name(path) && course.files.contains(path) && !is_in_solution_folder(path)) {
      course.stub.emplace(path, before.at(path));
    }
  }
  if (!moves.empty()) {
    course.notes.push_back(fmt::format("Took {}.", short_list(moves, 4)));
  }
}

}  // namespace gradekit
