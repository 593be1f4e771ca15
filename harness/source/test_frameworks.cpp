#include "harness/source/test_frameworks.hpp"

#include <algorithm>
#include <array>

#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string file_name(const std::string& path) {
  return fs::path(path).filename();
}

std::string googletest_name(const std::string& path) {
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

bool is_part_of_googletest(const std::string& name) {
  const auto starts_a_part = [&](const char* start) { return contains('/' + name, start); };
  return !googletest_name('/' + name).empty() ||
         std::ranges::any_of(
             std::array{"/googletest", "/googlemock", "/gtest/", "/gmock/", "/gtest-", "/gmock-"},
             starts_a_part);
}

// The first of `names` that the text has a #define for.
std::string defined_macro(const std::string& text, const std::vector<std::string>& names) {
  if (std::ranges::none_of(names, [&](const auto& name) { return contains(text, name); })) {
    return "";
  }
  const std::set<std::string> defined = SourceTree({{"file", text}}).macros_of("file");
  const auto found =
      std::ranges::find_if(names, [&](auto& name) { return defined.contains(name); });
  return found == names.end() ? "" : *found;
}

}  // namespace

std::string framework_name(const std::string& included) {
  const std::string path = '/' + included;
  const std::string name = file_name(included);
  if (name == "doctest.h") {
    return "doctest/doctest.h";
  }
  if (name == "catch.hpp" || name == "catch_amalgamated.hpp") {
    return "catch2/" + name;
  }
  if (const std::size_t at = path.rfind("/catch2/");
      at != std::string::npos && name.starts_with("catch_")) {
    return path.substr(at + 1);
  }
  return googletest_name(path);
}

bool is_framework_header(const std::string& included) {
  return !framework_name(included).empty();
}

std::string framework_of_header(const std::string& usual) {
  const std::string folder = usual.substr(0, usual.find('/'));
  return folder == "catch2" || folder == "doctest" ? folder : "googletest";
}

bool includes_framework(const FileSet& files, std::string_view prefix) {
  return std::ranges::any_of(files, [&](const auto& file) {
    return std::ranges::any_of(included_names(file.second), [&](const std::string& name) {
      return is_framework_header(name) && framework_name(name).starts_with(prefix);
    });
  });
}

bool is_part_of_framework(const std::string& name) {
  return is_framework_header(name) || is_part_of_googletest(name) ||
         file_name(name) == "catch_amalgamated.cpp";
}

bool is_home_made_framework(const std::string& text) {
  const std::string macro = defined_macro(text, {"TEST", "TEST_CASE", "TEST_MAIN"});
  return !macro.empty() && contains(text, macro + '(');
}

bool defines_tests(const std::string& text) {
  constexpr std::string_view macros =
      " TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P RC_GTEST_PROP TEST_MAIN TEST_CASE SCENARIO "
      "TEST_CASE_METHOD TEST_CASE_FIXTURE TEST_CASE_TEMPLATE TEMPLATE_TEST_CASE CATCH_TEST_CASE "
      "DOCTEST_TEST_CASE ";
  return contains(text, "RUN_ALL_TESTS") ||
         std::ranges::any_of(split_lines(bare_code(text)), [&](const std::string& line) {
           const std::size_t open = line.find('(');
           const std::string macro(trim(std::string_view(line).substr(0, open)));
           return open != std::string::npos && !macro.empty() &&
                  contains(macros, ' ' + macro + ' ');
         });
}

std::string implementation_macro(const std::string& text) {
  return defined_macro(text, {"CATCH_CONFIG_MAIN", "CATCH_CONFIG_RUNNER",
                              "DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN", "DOCTEST_CONFIG_IMPLEMENT"});
}

}  // namespace gradekit
