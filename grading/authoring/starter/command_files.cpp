// Which of the course's files a command gets. Students can read them all.

#include <algorithm>

#include "grading/authoring/starter/drafting.hpp"
#include "grading/authoring/starter/observation.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A script may use such a file only if it is there, or only when a test fails.
bool is_part_of_case(const std::string& path, const FileSet& files) {
  return is_answer_name(path) || describes_run(path) ||
         std::ranges::any_of(files, [&](const auto& other) {
           return other.first != path && is_answer_name(other.first) &&
                  fs::path(other.first).stem() == fs::path(path).stem();
         });
}

FileSet unnamed_files(const OwnCommand& command, const Survey& survey, const CourseFolder& course) {
  FileSet unnamed = files_given_to(command, survey, course);
  std::string text = command.line;
  for (const auto& [path, code] : survey.solution) {
    text += code;
  }
  // What one file names may name the next.
  while (std::erase_if(unnamed, [&](const auto& file) {
           const std::string& path = file.first;
           const std::string top = path.substr(0, path.find('/'));
           const bool is_used = is_code_name(path) || is_makefile_name(path) ||
                                contains(text, base_name(path)) ||
                                (mentions(text, top) && is_part_of_case(path, course.files)) ||
                                base_name(path) == "CMakeLists.txt" ||
                                contains(text, '*' + extension_of(path) + ' ');
           text += is_used ? '\n' + file.second : "";
           return is_used;
         }) > 0) {
  }
  return unnamed;
}

// An observed diff ends alike whatever it is given, so what it was given is compared too.
bool does_the_same(const Observation& one, const Observation& other) {
  return ends_alike(one, other) &&
         std::ranges::equal(one.comparisons, other.comparisons, [](auto& first, auto& second) {
           return std::ranges::equal(first.sides, second.sides,
                                     [](auto& a, auto& b) { return a.second == b.second; });
         });
}

}  // namespace

FileSet files_given_to(const OwnCommand& command, const Survey& survey,
                       const CourseFolder& course) {
  FileSet files = course.files;
  // A README may hold anything, and all of these files go into a handout.
  std::erase_if(files, [&](const auto& file) {
    return survey.solution.contains(file.first) || file.first == command.students_makefile ||
           is_document(file.first) || command.withheld.contains(file.first);
  });
  return files;
}

void withhold_unused_files(OwnCommand& command, const Survey& survey, const CourseFolder& course) {
  const FileSet unnamed = unnamed_files(command, survey, course);
  if (unnamed.empty()) {
    return;
  }
  const Observation whole = observe(command.line, course.files);
  const auto withhold = [&](const FileSet& files) {
    FileSet rest = course.files;
    std::erase_if(rest, [&](const auto& file) {
      return files.contains(file.first) || command.withheld.contains(file.first);
    });
    const bool is_unused = does_the_same(whole, observe(command.line, rest));
    if (is_unused) {
      std::ranges::copy(names_of(files), std::inserter(command.withheld, command.withheld.end()));
    }
    return is_unused;
  };
  if (withhold(unnamed)) {
    return;
  }
  // Each try runs the command, so many files are tried by their kind.
  constexpr std::size_t most_single_files = 8;
  std::map<std::string, FileSet> groups;
  for (const auto& file : unnamed) {
    groups[unnamed.size() > most_single_files ? extension_of(file.first) : file.first].insert(file);
  }
  for (const auto& [name, files] : groups) {
    withhold(files);
  }
}

}  // namespace gradekit
