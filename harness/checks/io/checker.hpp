#pragma once

#include <optional>
#include <string>

#include "harness/checks/io/io_run.hpp"
#include "harness/util/error.hpp"
#include "harness/workbench/assignment_file.hpp"
#include "harness/workbench/build_environment.hpp"
#include "harness/workbench/handout_writer.hpp"

namespace gradekit {

struct CheckerError : Error {
  using Error::Error;
};

/// A check's `checker`: the instructor's program that judges an output, with
/// <gradekit/checker.hpp>. It reads what a student wrote, so it runs confined. A handout carries it
/// as machine code.
class Checker {
public:
  Checker(const Table& entry, const AssignmentFile& file);

  std::string digest() const;
  /// Throws an Error if it does not compile.
  void prepare(const BuildEnvironment& environment);
  /// Nothing if the output is right. Throws a CheckerError if the checker itself fails.
  std::optional<Outcome> judge(const IoRun& run, const ProgramRun& result) const;
  void write(const TomlWriter& entry, HandoutWriter& handout,
             const BuildEnvironment& environment) const;

private:
  fs::path compile(const BuildEnvironment& environment, const Arguments& flags) const;

  std::string m_where;
  std::string m_name;
  FileSet m_sources;
  std::string m_machine_code;  // In a handout, in place of the sources
  Confinement m_confinement;
  Executable m_program;
};

/// A program that a handout carries, made ready to run.
Executable carried_program(const std::string& machine_code);
/// Adds one to a handout, once however many checks use it, and returns its path there.
std::string carry_program(HandoutWriter& handout, const std::string& machine_code);

}  // namespace gradekit
