#include "harness/checks/unit/test_file.hpp"

#include <algorithm>
#include <tuple>

#include "harness/source/includes.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

std::string written_name(const std::string& test, const TestFile& file) {
  const std::string_view rest = trim_end(test, "0123456789");
  if (rest.size() == test.size() || !rest.ends_with(" #")) {
    return test;
  }
  const std::string name(rest.substr(0, rest.size() - 2));
  return std::ranges::count(file.tests, name) > 0 ? name : test;
}

// Case counts only between equals, as it does not on most students' machines.
std::string best_match(const std::string& wanted, const FileSet& files) {
  std::vector<std::string> wanted_parts = split(to_lower(wanted), '/');
  std::ranges::reverse(wanted_parts);
  std::string best;
  std::tuple<bool, std::ptrdiff_t, std::ptrdiff_t> best_rank;
  for (const auto& [name, text] : files) {
    std::vector<std::string> parts = split(to_lower(name), '/');
    std::ranges::reverse(parts);
    const std::ptrdiff_t shared = std::ranges::mismatch(parts, wanted_parts).in1 - parts.begin();
    const std::tuple rank(fs::path(name).filename() == fs::path(wanted).filename(), shared,
                          -std::ssize(parts));
    if (shared > 0 && (best.empty() || rank > best_rank)) {
      best = name;
      best_rank = rank;
    }
  }
  return best;
}

std::string redirect_includes(const std::string& name, const TestFile& file,
                              const FileSet& solution, const std::string& solution_from_tests) {
  const fs::path here = fs::path("/" + name).parent_path();
  const fs::path top = fs::path("/").lexically_relative(here);
  return rewrite_includes(file.files.at(name), [&](IncludeLine& line) {
    const std::string included = replace_all(line.name, "\\", "/");
    // <sys/time.h> is not a student's time.h.
    const auto fits = [&](const std::string& found) {
      return !found.empty() && (!line.angled || ('/' + found).ends_with('/' + included));
    };
    const std::string beside = (fs::path(name).parent_path() / included).lexically_normal();
    const std::string own = best_match(included, file.files);
    const std::string submitted = best_match(included, solution);
    if (const std::string usual = file.framework.header_for(included); !usual.empty()) {
      line = {.name = usual, .angled = true};
    } else if (!line.angled && file.files.contains(beside)) {
      return;
    } else if (fits(own) && fs::path(own).filename() == fs::path(included).filename()) {
      line = {.name = fs::path("/" + own).lexically_relative(here)};
    } else if (fits(submitted) && solution_from_tests.empty()) {
      line = {.name = submitted};
    } else if (fits(submitted)) {
      line = {.name = (top / solution_from_tests / submitted).lexically_normal()};
    }
  });
}

}  // namespace gradekit
