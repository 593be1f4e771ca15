#pragma once

// What a command finds on its path, and what it may read.

#include <string>
#include <vector>

#include "harness/workbench/build_environment.hpp"

namespace gradekit {

/// Compilers under their usual names, which add sanitizers. They last as long as this object.
class CommandTools {
public:
  /// `reports` is a folder at the top of the command's workspace.
  CommandTools(const BuildEnvironment& environment, Sanitizers sanitizers, const fs::path& reports);

  /// Gives `launch` the path, the variables and the readable folders that build tools need.
  void equip(Launch& launch) const;

  /// Among the reports, once a compiler has linked a program.
  static constexpr const char* linked_mark = "linked";

private:
  const BuildEnvironment& m_environment;
  fs::path m_reports;
  TempFolder m_folder;
};

/// The library for Confinement::preload, which lasts as long as this process.
fs::path program_preload(const BuildEnvironment& environment);

/// In place of any earlier value.
void set_variable(Launch& launch, const std::string& name, const std::string& value);

/// The well-known tools that a command names, such as make, each of which is also a package's name.
std::vector<std::string> tools_named_in(const std::string& command);
/// The first of `tools` that a command would not find. Empty if all are there.
std::string first_missing_tool(const BuildEnvironment& environment,
                               const std::vector<std::string>& tools);

}  // namespace gradekit
