#pragma once

// A [[program]] that a command builds.

#include "harness/workbench/build_environment.hpp"

namespace gradekit {

Build build_by_command(const BuildEnvironment& environment, const FileSet& files,
                       const ProgramRules& program);

/// It has a failure if no command can build the environment's variant, or if `files` use something
/// forbidden. A command's compilers are not watched, so gradekit's own build tells of that.
Build inspect_before_command(const BuildEnvironment& environment, const FileSet& files);

}  // namespace gradekit
