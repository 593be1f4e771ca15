#include "harness/checks/unit/framework.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/source/test_frameworks.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

std::string Framework::header_for(const std::string& included) const {
  std::string usual = framework_name(replace_all(included, "\\", "/"));
  if (usual.empty() || framework_of_header(usual) != name) {
    return "";
  }
  // One header of Catch2 stands for all that this copy lacks.
  return name == "catch2" && !library.contains(usual) ? "catch2/catch_all.hpp" : usual;
}

Framework read_framework(const Table& table, std::string_view fallback) {
  Framework framework{fallback.empty() ? table.text("framework")
                                       : table.text("framework", fallback)};
  const std::vector<std::string> known = {"googletest", "catch2", "doctest", "main"};
  if (std::ranges::count(known, framework.name) == 0) {
    table.reject(
        "framework",
        "the framework must be \"googletest\", \"catch2\", \"doctest\" or \"main\". One of "
        "your own is \"main\", with 'list_args' and 'run_args'");
  }
  framework.list_args = table.texts("list_args");
  framework.run_args = table.texts("run_args");
  framework.passed_text = table.text("passed_text", "");
  for (const char* key : {"list_args", "run_args", "passed_text"}) {
    if (table.has(key) && framework.name != "main") {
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
  if (!framework.passed_text.empty()) {
    table.set_text("passed_text", framework.passed_text);
  }
}

}  // namespace gradekit
