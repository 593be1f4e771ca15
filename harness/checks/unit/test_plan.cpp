#include "harness/checks/unit/test_plan.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool any_selects(const std::vector<std::string>& patterns, const std::string& test,
                 const TestFile& file) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return selects(pattern, test, file); });
}

[[noreturn]] void reject_pattern(const UnitCheck& check, const std::string& pattern,
                                 const std::vector<TestFile>& files) {
  std::vector<std::string> names;
  std::string why;
  for (const TestFile& file : files) {
    for (const std::string& test : file.tests) {
      names.push_back(test);
      if (!selects(pattern, test, file)) {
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
  throw Error("{}: '{}' selects no test{}", check.item.where, pattern,
              why.empty() ? suggestion(pattern, names, ": the tests are " + short_list(names))
                          : ": " + why);
}

// With those in its name, which is where doctest's users write them.
std::string tags_of(const std::string& test, const TestFile& file) {
  const auto tags = file.tags.find(test);
  return to_lower((tags == file.tags.end() ? "" : tags->second) + test);
}

bool has_tags(const std::string& pattern, const std::string& tags) {
  return pattern.starts_with('[') && pattern.ends_with(']') &&
         std::ranges::all_of(split(to_lower(pattern.substr(1)), '['), [&](const std::string& tag) {
           return contains(tags, '[' + std::string(trim(tag)));
         });
}

// "doubles" for Catch2's "doubles - int" and doctest's "doubles<int>". A test whose whole name is
// in its file is no instance of another.
std::string name_without_type(const std::string& test, const TestFile& file) {
  const auto is_written = [&](const std::string& name) {
    return std::ranges::any_of(file.files,
                               [&](auto& one) { return contains(one.second, '"' + name + '"'); });
  };
  for (std::size_t end = test.size(); end > 0; --end) {
    const bool may_end = end == test.size() || test[end] == '<' || test.substr(end, 3) == " - ";
    if (may_end && is_written(test.substr(0, end))) {
      return test.substr(0, end);
    }
  }
  return test;
}

double weight_of(const std::string& test, const TestFile& file, const UnitCheck& check) {
  auto given = std::ranges::find_if(check.weights, [&](const auto& one) {
    return one.first == test || one.first == full_name(test, file);
  });
  if (given == check.weights.end()) {
    given = std::ranges::find(check.weights, written_name(test, file),
                              [](const auto& one) { return one.first; });
  }
  if (given == check.weights.end()) {
    given = std::ranges::find_if(check.weights,
                                 [&](const auto& one) { return selects(one.first, test, file); });
  }
  return given != check.weights.end() ? given->second : tagged_weight(test, file);
}

void check_selection(const UnitCheck& check, const std::vector<TestFile>& files) {
  const auto selects_none = [&](const std::string& pattern) {
    return std::ranges::none_of(check.tests, [&](const UnitCheck::Test& test) {
      return selects(pattern, test.name, files[test.file]);
    });
  };
  for (const std::string& pattern : check.patterns) {
    if (selects_none(pattern)) {
      reject_pattern(check, pattern, files);
    }
  }
  for (const auto& [pattern, weight] : check.weights) {
    if (selects_none(pattern)) {
      throw Error("{}: '{}' in 'weights' is none of this check's tests", check.item.where, pattern);
    }
  }
}

}  // namespace

bool selects(const std::string& pattern, const std::string& test, const TestFile& file) {
  const bool can_have_tags = file.framework.traits().has_tags;
  const std::string written = written_name(test, file);
  if (pattern == test || pattern == written || pattern == full_name(test, file)) {
    return true;
  }
  if (pattern.starts_with('[') && pattern.ends_with(']') && can_have_tags) {
    return has_tags(pattern, tags_of(test, file));
  }
  const fs::path path = file.name;
  std::vector<std::string> names = {test, written};
  if (pattern.ends_with(path.extension().string())) {
    names.insert(names.end(), {path, path.filename()});
  }
  if (test == path.filename()) {
    names.insert(names.end(), {path.stem(), path.parent_path() / path.stem()});
  }
  if (can_have_tags && (contains(written, " - ") || contains(written, "<"))) {
    names.push_back(name_without_type(written, file));
  }
  if (!can_have_tags) {
    // "Prefix/Suite/0.Name" and "Prefix/Suite.Name/0" are both written as Suite.Name.
    const std::size_t dot = std::min(written.find('.'), written.size());
    const std::string name = written.substr(dot, written.find('/', dot) - dot);
    for (const std::string& suite : split(written.substr(0, dot), '/')) {
      names.push_back(suite + name);
    }
  }
  // A bracket is part of many a name, such as "operator[] reads".
  const std::string glob = can_have_tags ? replace_all(pattern, "[", "\\[") : pattern;
  return std::ranges::any_of(names, [&](const std::string& candidate) {
    return fnmatch(glob.c_str(), candidate.c_str(), 0) == 0;
  });
}

double tagged_weight(const std::string& test, const TestFile& file) {
  constexpr std::string_view lead = "[weight=";
  const std::string tags = replace_all(tags_of(test, file), " ", "");
  const std::size_t at = tags.find(lead);
  if (at == std::string::npos) {
    return 1;
  }
  char* end = nullptr;
  const double weight = std::strtod(&tags[at + lead.size()], &end);
  if (*end != ']' || end[-1] == '=' || !std::isfinite(weight) || weight < 0) {
    throw Error("{}: the weight in the tags of {} is not a number, 0 or more", file.name, test);
  }
  return weight;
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
        owner->tests.push_back({i, test, weight_of(test, file, *owner)});
      } else {
        unclaimed.push_back(fmt::format("{} ({})", test, file.name));
      }
    }
  }
  for (const UnitCheck& check : checks) {
    check_selection(check, files);
  }
  if (!unclaimed.empty()) {
    throw Error(
        "no [[check]] selects {}. Add each to the 'tests' of a check, or to 'ungraded' in "
        "its [[{}]]",
        short_list(unclaimed), files.front().framework.traits().own_table);
  }
}

}  // namespace gradekit
