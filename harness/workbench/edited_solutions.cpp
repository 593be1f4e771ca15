#include "harness/workbench/edited_solutions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/util/named_files.hpp"

namespace gradekit {
namespace {

std::ptrdiff_t line_at(const std::string& text, std::size_t offset) {
  return std::ranges::count(std::string_view(text).substr(0, offset), '\n') + 1;
}

void replace_once(const Table& edit, const std::string& name, std::string& text) {
  const std::string find = edit.text("find");
  if (find.empty()) {
    edit.reject("find", "'find' is empty; leave it out to replace the whole file");
  }
  const std::size_t first = text.find(find);
  if (first == std::string::npos) {
    edit.reject(
        "find",
        fmt::format("this edit no longer applies: the text is not in the reference's {}", name));
  }
  if (const std::size_t second = text.find(find, first + 1); second != std::string::npos) {
    edit.reject("find", fmt::format("this text is in {} more than once (lines {} and {}); add "
                                    "some of what surrounds it",
                                    name, line_at(text, first), line_at(text, second)));
  }
  text.replace(first, find.size(), edit.text("replace"));
}

void apply_edit(const Table& edit, const FileSet& course, FileSet& files) {
  const std::string name = fs::path(edit.text("file")).lexically_normal();
  if (!stays_inside(name)) {
    edit.reject("file", "'file' must be a path within the reference");
  }
  if (course.contains(name)) {
    edit.reject("file", fmt::format("{} is the course's, which no submission can change", name));
  }
  if (!edit.has("find")) {
    files[name] = edit.text("replace");
  } else if (files.contains(name)) {
    replace_once(edit, name, files[name]);
  } else {
    edit.reject("file", fmt::format("the reference has no file {}", name));
  }
}

}  // namespace

std::vector<EditedSolution> read_edited_solutions(const Table& top, const FileSet& reference,
                                                  const FileSet& course) {
  std::vector<EditedSolution> solutions;
  for (const bool is_mistake : {false, true}) {
    for (const Table& entry : top.tables(is_mistake ? "mistake" : "variant")) {
      EditedSolution solution{is_mistake, entry.text("id"), reference, entry};
      const std::string& id = solution.id;
      if (!is_plain_name(id)) {
        entry.reject("id", "an id is made of letters, digits, '_', '-' and '.'");
      }
      if (id == "reference" || id == "stub" ||
          std::ranges::count(solutions, id, &EditedSolution::id) > 0) {
        entry.reject("id", fmt::format("the id '{}' is already used", id));
      }
      for (const Table& edit : entry.tables("edit")) {
        apply_edit(edit, course, solution.files);
      }
      solutions.push_back(std::move(solution));
    }
  }
  return solutions;
}

}  // namespace gradekit
