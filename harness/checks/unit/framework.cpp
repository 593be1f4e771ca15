#include "harness/checks/unit/framework.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/source/test_frameworks.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string catch2_filter(const std::string& name) {
  std::string escaped;
  for (const char letter : name) {
    escaped += contains("\\,[~\"", {&letter, 1}) ? std::string{'\\', letter} : std::string{letter};
  }
  return escaped;
}

const std::vector<FrameworkTraits>& known_frameworks() {
  using Copy = FrameworkTraits::Copy;
  static const std::vector<FrameworkTraits> table = {
      {.name = "googletest",
       .copy = Copy::googletest,
       .header = "gtest/gtest.h",
       .source_ending = "-all.cc",
       .has_tags = false,
       .own_table = "googletest",
       .listing = "reaches RUN_ALL_TESTS",
       .plain_main = "testing::InitGoogleTest(&argc, argv);\n  return RUN_ALL_TESTS();",
       .filter = [](const std::string& name) { return "--gtest_filter=" + name; }},
      {.name = "catch2",
       .copy = Copy::catch2,
       .package = "catch2",
       .header = "catch2/catch.hpp",
       .catch_all_header = "catch2/catch_all.hpp",
       .implementation_macro = "CATCH_CONFIG_RUNNER",
       .plain_main = "return Catch::Session().run(argc, argv);",
       .filter = catch2_filter},
      {.name = "doctest",
       .copy = Copy::one_header,
       .package = "doctest-dev",
       .header = "doctest/doctest.h",
       .implementation_macro = "DOCTEST_CONFIG_IMPLEMENT",
       .plain_main = "return doctest::Context(argc, argv).run();",
       .filter =
           [](const std::string& name) {
             return "--test-case=" + replace_all(replace_all(name, ",", "?"), "\\", "?");
           }},
      {.name = "main"},
  };
  return table;
}

}  // namespace

const FrameworkTraits& Framework::traits() const {
  return *std::ranges::find(known_frameworks(), name, &FrameworkTraits::name);
}

std::string Framework::header_for(const std::string& included) const {
  std::string usual = framework_name(replace_all(included, "\\", "/"));
  if (usual.empty() || framework_of_header(usual) != name) {
    return "";
  }
  const std::string& for_all = traits().catch_all_header;
  return for_all.empty() || library.contains(usual) ? usual : for_all;
}

Framework read_framework(const Table& table, std::string_view fallback) {
  Framework framework{fallback.empty() ? table.text("framework")
                                       : table.text("framework", fallback)};
  if (std::ranges::count(known_frameworks(), framework.name, &FrameworkTraits::name) == 0) {
    table.reject(
        "framework",
        "the framework must be \"googletest\", \"catch2\", \"doctest\" or \"main\". One of "
        "your own is \"main\", with 'list_args' and 'run_args'");
  }
  framework.list_args = table.texts("list_args");
  framework.run_args = table.texts("run_args");
  framework.passed_text = table.text("passed_text", "");
  if (table.has("results") && (table.has("run_args") || table.has("passed_text"))) {
    table.reject("results",
                 "with 'results' the program runs once, so it has no 'run_args' or 'passed_text'");
  }
  for (const char* key : {"list_args", "run_args", "passed_text", "results"}) {
    if (table.has(key) && !framework.is_plain()) {
      table.reject(key, fmt::format("'{}' goes with framework = \"main\"", key));
    }
  }
  if ((table.has("list_args") || table.has("run_args")) &&
      !contains(join(framework.run_args, " "), "{test}")) {
    table.reject("run_args",
                 "'run_args' must say how one test is run, with {test} for its name, as in "
                 "[\"--only\", \"{test}\"]");
  }
  return framework;
}

void write_framework(const Framework& framework, const TomlWriter& table) {
  table.set_text("framework", framework.name);
  table.set_texts("list_args", framework.list_args);
  table.set_texts("run_args", framework.run_args);
  write_result_format(framework.results, table);
  if (!framework.passed_text.empty()) {
    table.set_text("passed_text", framework.passed_text);
  }
}

}  // namespace gradekit
