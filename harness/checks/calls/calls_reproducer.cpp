#include "harness/checks/calls/calls_reproducer.hpp"

#include <fmt/core.h>

#include "harness/compile/adapter_builder.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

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

std::optional<RepeatedRun> run_reproducer(const Reproducer& reproducer,
                                          const Workbench& submission) {
  if (reproducer.files.empty()) {
    return std::nullopt;
  }
  TestSuite suite{.sources = reproducer.sources,
                  .shared_sources = {"gradekit-start.cpp"},
                  .test_flags = reproducer.flags};
  suite.files[suite.shared_sources.front()] =
      "extern \"C\" int __real_main(int, char**);\n"
      "extern \"C\" int __wrap_main(int count, char** words) { return __real_main(count, words); "
      "}\n";
  Invocation invocation;
  invocation.args = reproducer.arguments;
  for (const auto& [name, bytes] : reproducer.files) {
    if (name == "input.txt") {
      invocation.input = bytes;
    } else if (name.starts_with("data/")) {
      invocation.files[name.substr(name.find('/') + 1)] = bytes;
    } else {
      // In quotes, the inert copy beside the interface file is found before gradekit's own.
      suite.files[name] =
          replace_all(bytes, "<gradekit/interface.hpp>", "\"gradekit/interface.hpp\"");
    }
  }
  const BuildEnvironment& environment = submission.environment();
  const Build build = reproducer.sources.empty() ? environment.build_program(submission.files(), "")
                                                 : environment.build(submission.files(), &suite);
  if (!build.failure.empty()) {
    return std::nullopt;
  }
  TimeoutBudget timeouts;
  return RepeatedRun{build,
                     environment.runner(build, timeouts).run(invocation, {.channel_input = ""})};
}

}  // namespace gradekit
