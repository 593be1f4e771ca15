#include "harness/checks/unit/test_plan.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool any_selects(const std::vector<std::string>& patterns, const std::string& test,
                 const TestFile& file) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return selects(pattern, test, file.name); });
}

[[noreturn]] void reject_pattern(const UnitCheck& check, const std::string& pattern,
                                 const std::vector<TestFile>& files) {
  std::vector<std::string> names;
  std::string why;
  for (const TestFile& file : files) {
    for (const std::string& test : file.tests) {
      names.push_back(test);
      if (!selects(pattern, test, file.name)) {
        continue;
      }
      if (file.hidden != check.item.hidden) {
        why =
            fmt::format("{} is in a {} file, and this check is {}", test,
                        file.hidden ? "hidden" : "public", check.item.hidden ? "hidden" : "public");
      } else {
        why = fmt::format(
            "{} {}", test,
            any_selects(file.ungraded, test, file) ? "is ungraded" : "belongs to a check above");
      }
    }
  }
  if (why.empty()) {
    const std::string meant = closest_word(pattern, names);
    why = meant.empty() ? "the tests are " + some_of(names) : "did you mean '" + meant + "'?";
  }
  throw Error("{}: '{}' selects no test: {}", check.item.where, pattern, why);
}

}  // namespace

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t most = 10;
  const std::size_t count = names.size();
  names.resize(std::min(count, most));
  return join(names, ", ") + (count > most ? fmt::format(" and {} more", count - most) : "");
}

bool selects(const std::string& pattern, const std::string& test, const std::string& file) {
  std::vector<std::string> names = {test};
  if (pattern.ends_with(fs::path(file).extension().string())) {
    names.insert(names.end(), {file, fs::path(file).filename()});
  }
  // "Prefix/Suite/0.Name" and "Prefix/Suite.Name/0" are both written as Suite.Name.
  const std::size_t dot = std::min(test.find('.'), test.size());
  const std::string name = test.substr(dot, test.find('/', dot) - dot);
  for (const std::string& suite : split(test.substr(0, dot), '/')) {
    names.push_back(suite + name);
  }
  return std::ranges::any_of(names, [&](const std::string& candidate) {
    return fnmatch(pattern.c_str(), candidate.c_str(), 0) == 0;
  });
}

void assign_tests(const std::vector<TestFile>& files, std::vector<UnitCheck>& checks) {
  for (UnitCheck& check : checks) {
    check.tests.clear();
  }
  std::vector<std::string> unclaimed;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const TestFile& file = files[i];
    for (const std::string& test : file.tests) {
      const auto owner = std::ranges::find_if(checks, [&](const UnitCheck& check) {
        return check.item.hidden == file.hidden && any_selects(check.patterns, test, file);
      });
      if (any_selects(file.ungraded, test, file)) {
        continue;
      }
      if (owner != checks.end()) {
        owner->tests.push_back({i, test});
      } else {
        unclaimed.push_back(fmt::format("{} ({})", test, file.name));
      }
    }
  }
  for (const UnitCheck& check : checks) {
    for (const std::string& pattern : check.patterns) {
      if (std::ranges::none_of(check.tests, [&](const UnitCheck::Test& test) {
            return selects(pattern, test.name, files[test.file].name);
          })) {
        reject_pattern(check, pattern, files);
      }
    }
  }
  if (!unclaimed.empty()) {
    throw Error(
        "no [[check]] selects {}. Add each to the 'tests' of a check, or to 'ungraded' in "
        "its [[googletest]]",
        some_of(unclaimed));
  }
}

}  // namespace gradekit
