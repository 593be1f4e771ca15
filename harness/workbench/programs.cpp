#include "harness/workbench/programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/model/failure_text.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

std::string read_program_key(const Table& entry, const AssignmentFile& file) {
  std::vector<std::string> names;
  for (const ProgramRules& program : file.specification.build.programs) {
    names.push_back(program.name);
  }
  if (!entry.has("program")) {
    if (names.size() > 1) {
      entry.reject("id", fmt::format("say which 'program' this check runs: {}", join(names, ", ")));
    }
    return names.empty() ? "" : names.front();
  }
  std::string name = entry.text("program");
  if (std::ranges::count(names, name) == 0) {
    entry.reject("program", fmt::format("no [[program]] is named '{}'{}", name,
                                        names.empty() ? "" : ", only " + join(names, ", ")));
  }
  return name;
}

Outcome unbuilt_outcome(const std::string& id, const Build& build) {
  const std::string& name = build.executable.name;
  Outcome outcome{.id = id, .status = CheckStatus::failed};
  // Work that does not compile has been started.
  outcome.missing = build.diagnostics.empty();
  outcome.finding.message = name == Executable().name
                                ? "The program does not build."
                                : fmt::format("The program {} does not build.", name);
  outcome.finding.details = failure_text(build);
  if (!build.diagnostics.empty()) {
    outcome.finding.location = build.diagnostics.front().location;
  }
  return outcome;
}

}  // namespace gradekit
