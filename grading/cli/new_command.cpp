#include <iostream>

#include "grading/authoring/starter/adoption.hpp"
#include "grading/authoring/starter/starter.hpp"
#include "grading/cli/commands.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/named_files.hpp"

namespace gradekit {
namespace {

int adopt(const fs::path& course, const fs::path& folder) {
  std::cerr
      << "Building the solution with its tests. A framework can take a minute the first time.\n";
  const Adoption adoption = adopt_course(course, folder);
  for (const std::string& note : adoption.notes) {
    std::cout << printable(note) << '\n';
  }
  std::cout << fmt::format("\nWrote {}/assignment.toml. ", folder.string());
  if (!adoption.trouble.empty()) {
    std::cout << "It cannot grade yet:\n"
              << printable(adoption.trouble)
              << "\nMend that, then delete the file's line 'unfinished'.\n";
    return exit_flawed;
  }
  std::cout << fmt::format(
      "The solution passes every check. Edit the points, and hide what students should not get.\n\n"
      "  gradekit check SUBMISSION --assignment {0}\n      shows a report\n"
      "  gradekit validate {0} --mutants 20\n      shows what the tests miss\n",
      folder.string());
  return exit_done;
}

int start_assignment(const std::string& argument, const std::string& course) {
  const fs::path folder = (fs::path(argument) / "").lexically_normal().parent_path();
  const std::string name = folder.filename();
  if (!is_plain_name(name)) {
    throw Error("'{}' cannot name an assignment: use letters, digits, '_', '-' and '.'", argument);
  }
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error("{} already exists; choose another name", folder.string());
  }
  if (!course.empty()) {
    return adopt(course, folder);
  }
  write_folder(folder, starter_files(name));
  std::cout << fmt::format(
      "Wrote a small working assignment to {0}. Start with {0}/assignment.toml.\n\n"
      "  gradekit validate {0}\n      proves the rubric\n"
      "  gradekit validate {0} --mutants 20\n      lists small changes to the reference that no "
      "check catches\n"
      "  gradekit check {0}/stub --assignment {0}\n      shows a report\n"
      "  gradekit handout {0} --out {1}-handout\n      writes what students get\n",
      folder.string(), name);
  return exit_done;
}

}  // namespace

Command new_command() {
  const auto name = std::make_shared<std::string>();
  const auto course = std::make_shared<std::string>();
  return {
      "new",
      "Start an assignment of your own, from a sample or from your tests",
      {{"NAME", name.get(), "", "The assignment's name, and its new folder",
        Argument::Need::required},
       {"--from", course.get(), "DIR", "Make it from the solution and the tests in this folder"}},
      [name, course] { return start_assignment(*name, *course); }};
}

}  // namespace gradekit
