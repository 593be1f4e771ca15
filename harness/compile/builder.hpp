#pragma once

#include <string>
#include <vector>

#include "harness/compile/compiler.hpp"
#include "harness/model/build.hpp"

namespace gradekit {

struct BuildRequest {
  const FileSet& files;
  const BuildRules& rules;
  const TestSuite* tests = nullptr;  ///< In place of the adapter
  std::vector<DeclaredMethod> methods;
  int jobs = 1;
  /// One `[[program]]`, in place of all the student's sources.
  const ProgramRules* program = nullptr;
  bool may_start_processes = false;
  InterfaceNames interface;

  bool needs_adapter() const {
    return tests == nullptr && program == nullptr && !rules.interface_text.empty();
  }
};

/// Makes one program of a submission, the course's files and the adapter or tests. It takes for
/// granted that the compiler works: see check_compiler. No sanitizer can run a program that has its
/// own malloc: its `executable.variant` is then not the compiler's, but the one to build it in.
Build build_submission(const Compiler& compiler, const BuildRequest& request);

/// Writes a linked program to a folder of the build's own, and notes how it is to be run.
void set_executable(Build& build, const std::string& bytes, const BuildRules& rules,
                    const Variant& variant);

/// Builds a trivial program, and throws an Error with the remedy if that fails.
Build check_compiler(const Compiler& compiler);

}  // namespace gradekit
