#include "harness/source/test_frameworks.hpp"

#include <algorithm>
#include <array>

#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_part_of_framework(const std::string& name) {
  const auto starts_a_part = [&](const char* start) { return contains('/' + name, start); };
  return is_framework_header(name) ||
         std::ranges::any_of(
             std::array{"/googletest", "/googlemock", "/gtest/", "/gmock/", "/gtest-", "/gmock-"},
             starts_a_part);
}

bool defines_tests(const std::string& text) {
  return contains(text, "RUN_ALL_TESTS") ||
         std::ranges::any_of(split_lines(text), [](const std::string& line) {
           const std::string macro(trim(std::string_view(line).substr(0, line.find('('))));
           return contains(" TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P RC_GTEST_PROP ",
                           ' ' + macro + ' ');
         });
}

}  // namespace

std::string framework_name(const std::string& included) {
  const std::string path = '/' + included;
  for (const std::string part : {"gtest", "gmock", "rapidcheck"}) {
    if (path.ends_with('/' + part + ".h") && !path.ends_with("/rapidcheck/" + part + ".h")) {
      return part == "rapidcheck" ? "rapidcheck.h" : part + '/' + part + ".h";
    }
    const std::size_t at = path.rfind('/' + part + '/');
    const bool is_own = part == "rapidcheck" || contains(path.substr(at + 2), part + '-') ||
                        contains(path, part + "/internal/") || path.ends_with("/gtest_prod.h");
    if (at != std::string::npos && is_own) {
      return path.substr(at + 1);
    }
  }
  return "";
}

bool includes_framework(const FileSet& files, std::string_view prefix) {
  return std::ranges::any_of(files, [&](const auto& file) {
    return std::ranges::any_of(included_names(file.second), [&](const std::string& name) {
      return is_framework_header(name) && framework_name(name).starts_with(prefix);
    });
  });
}

bool is_framework_header(const std::string& included) {
  return !framework_name(included).empty();
}

std::vector<std::string> remove_own_tests(FileSet& files,
                                          const std::vector<std::string>& asked_for) {
  std::vector<std::string> tests;
  const bool uses_framework = includes_framework(files, "");
  std::erase_if(files, [&](const auto& file) {
    const auto& [name, text] = file;
    if (std::ranges::count(asked_for, name) > 0) {
      return false;
    }
    if (is_part_of_framework(name)) {
      return true;
    }
    // Including GoogleTest is not enough: a solution may want it for FRIEND_TEST.
    const bool is_test =
        uses_framework && !is_header_name(name) &&
        (defines_tests(text) || ((contains(text, "EXPECT_") || contains(text, "ASSERT")) &&
                                 std::ranges::any_of(included_names(text), is_framework_header)));
    if (is_test) {
      tests.push_back(name);
    }
    return is_test;
  });
  return tests;
}

}  // namespace gradekit
