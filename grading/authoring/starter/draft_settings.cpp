#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grading/authoring/starter/drafting.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// What the solution leaves as it is in the stub. A student may well add to a class, though.
bool is_provided(const std::string& path, const CourseFolder& course) {
  const std::string& text = course.files.at(path);
  return course.stub.contains(path) && course.stub.at(path) == text && !contains(text, "TODO") &&
         !mentions(bare_code(text), "class") && !trim(bare_code(text)).empty();
}

}  // namespace

std::string submission_table(std::vector<std::string> files, const CourseFolder& course) {
  std::vector<std::string> provided;
  std::ranges::copy_if(files, std::back_inserter(provided), [&](const std::string& path) {
    return is_code_name(path) && is_provided(path, course);
  });
  if (provided.size() == files.size()) {
    provided.clear();
  }
  std::erase_if(files, [&](auto& path) { return std::ranges::count(provided, path) > 0; });
  return fmt::format(
      "# Move what you give to students into {} stub, and name it in 'provided'.\n"
      "[submission]\n{}{}",
      course.stub.empty() ? "a" : "the", list_line("files", files),
      list_line("provided", provided));
}

std::string build_tables(const Survey& survey, bool spares_leaks) {
  std::string build =
      survey.standard.empty() ? "" : fmt::format("standard = {}\n", in_quotes(survey.standard));
  std::vector<std::string> flags = concatenate(survey.flags, survey.warnings);
  for (const std::string& folder : survey.test_include_folders) {
    flags.push_back("-I" + std::string(trim_end(suite_folder + folder, "/")));
  }
  build += list_line("flags", flags);
  if (survey.replaces_malloc) {
    build += "sanitizers = \"none\"  # They cannot run beside a malloc of the course's own\n";
  }
  build += spares_leaks ? "leaks = false  # The solution leaks\n" : "";
  return (build.empty() ? "" : "\n[build]\n" + build) +
         (survey.starts_processes ? "\n[limits]\nprocesses = 32\n" : "");
}

// A tenth of the tests' points, for code that does better than an emptied solution.
std::string memory_check(double points, double emptied_points) {
  points = std::max(points, 1.0);
  const double tenth = points / 10;
  const double percent = std::min(std::ceil(100 * emptied_points / points - 1e-9), 99.0);
  return fmt::format(
      "\n# A memory error costs these points, once. The other checks go by the answers.\n"
      "[[check]]\nid = \"memory\"\npoints = {}\nmemory_errors = true\n"
      "above_share = {}  # It counts once the public checks earn more than an emptied solution\n",
      format_points(tenth >= 1 ? std::floor(tenth) : tenth),
      format_points(percent > 0 ? percent / 100 : 0));
}

}  // namespace gradekit
