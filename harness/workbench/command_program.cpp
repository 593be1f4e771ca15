#include "harness/workbench/command_program.hpp"

#include <algorithm>

#include "harness/compile/builder.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/command_run.hpp"
#include "harness/workbench/command_tools.hpp"

namespace gradekit {
namespace {

// Follows "The command 'make'". Empty if the program is there to be run.
std::string why_not_built(const CommandRun& result, const std::string& name) {
  if (result.limit) {
    return "was stopped. " + result.limit->finding.message;
  }
  if (result.run.exit_code != 0) {
    return fmt::format("failed with exit code {}.", result.run.exit_code);
  }
  if (!result.changed.empty()) {
    return fmt::format("changed {}, which the course provides.", short_list(result.changed, 4));
  }
  const auto program = result.run.files.find(name);
  if (program == result.run.files.end() || !program->second.starts_with("\177ELF")) {
    return fmt::format("did not leave a compiled program named {}.", name);
  }
  for (const std::string& library : result.shared_libraries) {
    if (contains(program->second, library + '\0')) {
      return fmt::format("made a program that needs {}, but it is run by itself. Link that in.",
                         library);
    }
  }
  return "";
}

}  // namespace

Build inspect_before_command(const BuildEnvironment& environment, const FileSet& files) {
  using enum Instrumentation;
  if (const Instrumentation way = environment.compiler().variant().instrumentation;
      way != sanitized && way != tolerant && way != portable && way != optimised) {
    return {"A command cannot build this variant."};
  }
  const BuildRules& rules = environment.specification().build;
  if (rules.forbidden.empty() && rules.watched.empty()) {
    return {};
  }
  Build own = environment.build(files);
  if (own.fault == BuildFault::rules) {
    return own;
  }
  Build build;
  build.watched_uses = std::move(own.watched_uses);
  if (!own.failure.empty()) {
    build.needs_person = "The code could not be searched for what is forbidden: " + own.failure;
  }
  return build;
}

Build build_by_command(const BuildEnvironment& environment, const FileSet& files,
                       const ProgramRules& program) {
  Build build = inspect_before_command(environment, files);
  build.executable.name = program.name;
  if (!build.failure.empty()) {
    return build;
  }
  if (const std::string tool = first_missing_tool(environment, tools_named_in(program.command));
      !tool.empty()) {
    throw Error("the program {} is built with {}, which is not installed", program.name, tool);
  }
  const CommandRun result =
      run_command(environment, files, {.line = program.command, .products = {program.name}});
  if (const std::string why = why_not_built(result, program.name); !why.empty()) {
    build.fault = BuildFault::sources;
    build.failure = fmt::format("The command '{}' {}", program.command, why);
    build.diagnostics = result.errors;
    if (const std::string printed = end_of_output(result.run);
        result.errors.empty() && !printed.empty()) {
      const std::size_t heading = printed.find('\n');
      build.diagnostics = {{{}, printed.substr(0, heading), printed.substr(heading + 1)}};
    }
    return build;
  }
  build.student_files = names_of(files);
  build.sources = std::make_shared<const FileSet>(files);
  set_executable(build, result.run.files.at(program.name), environment.specification().build,
                 environment.compiler().variant());
  build.executable.has_main = true;
  return build;
}

}  // namespace gradekit
