#include "harness/checks/calls/calls_reproducer.hpp"

#include <fmt/core.h>

#include "harness/compile/adapter_builder.hpp"
#include "harness/installation/installation.hpp"

namespace gradekit {
namespace {

// With these, an interface file gives only its includes and its helpers.
std::string inert_macros() {
  std::string text = "#pragma once\n#define GRADEKIT_ADAPTER\n#define GRADEKIT_END\n";
  for (const char* name : {"CLASS", "CLASS_AS", "CONSTRUCTOR", "COPYABLE", "METHOD", "METHOD_AS",
                           "STATIC", "FUNCTION", "FUNCTION_AS", "FACT"}) {
    text += fmt::format("#define GRADEKIT_{}(...)\n", name);
  }
  return text;
}

}  // namespace

void complete_reproducer(Reproducer& reproducer, const Workbench& submission) {
  if (reproducer.sources.empty()) {
    return;
  }
  const BuildEnvironment& environment = submission.environment();
  const BuildRules& rules = environment.specification().build;
  FileSet all = rules.course;
  all.insert(submission.files().begin(), submission.files().end());
  const SourceTree tree(all);
  const AdapterBuilder adapter(environment.compiler(), rules, tree, nullptr);
  FileSet& files = reproducer.files;
  files.at("reproduce.cpp")
      .insert(0,
              fmt::format("// The calls that failed. Add prints as you like, and run ./run.sh.\n\n"
                          "#include <string>\n\n{}#include \"support/interface.hpp\"\n"
                          "#include \"support/reproduce.hpp\"\n\n",
                          adapter.includes("")));
  files["support/interface.hpp"] = rules.interface_text;
  files["support/reproduce.hpp"] = resource("harness/checks/calls/assets/reproduce.hpp");
  files["support/gradekit/interface.hpp"] = inert_macros();
  for (const std::string name : {"as_code.hpp", "equal.hpp", "fields.hpp", "wire.hpp"}) {
    files["support/gradekit/" + name] = resource("harness/include/gradekit/" + name);
  }
  reproducer.flags = {"-Isupport",
                      rules.standard.starts_with("gnu") ? "-std=gnu++20" : "-std=c++20"};
  if (rules.standard.find("++2") != std::string::npos) {
    reproducer.flags.pop_back();
  }
}

}  // namespace gradekit
