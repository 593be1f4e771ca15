#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gradekit/program.hpp"
#include "harness/checks/io/comparison.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// Either part may be absent.
struct DialogueStep {
  std::string expect;    ///< Among what the program prints before it next waits for input
  std::string in_words;  ///< Shown in place of a pattern
  std::string send;      ///< Whole lines
  int signal = 0;        ///< Sent in their place
  char key = 0;          ///< That stands for the signal: see Interruption
  bool waits = false;    ///< The program must then wait for input, which ends the run
};

/// One run of the program, and what it must produce. What is absent is not checked.
struct IoRun {
  static constexpr int any_code = -1;
  static constexpr int nonzero_code = -2;

  std::string name;
  Invocation invocation;
  std::optional<std::string> output;
  std::optional<std::string> errors;
  FileSet writes;
  int exit_code = 0;
  Comparison comparison;
  std::string in_words;  ///< Shown in place of a pattern
  TerminalOptions terminal;
  std::vector<DialogueStep> dialogue;  ///< What they send is also the input
  /// Those of `output`, `errors` and `writes` that the assignment says are binary.
  std::vector<std::string> binary;
  FolderSetup setup;
};

/// Whether its output is judged as a terminal shows it, and not as it was written.
bool is_judged_on_screen(const IoRun& run);

/// At a terminal, if the run needs one.
RunResult perform(const IoRun& run, const ProgramRunner& runner);

/// The run's, or byte for byte if `expected` is binary. An assignment that asks for words, a
/// tolerance or any case has said that it is text, unless it also says `binary`.
Comparison comparison_for(const IoRun& run, const std::string& expected);

bool accepts_exit_code(const IoRun& run, int code);

/// The command line, with the run's name. `program` is as Workbench::program takes it.
std::string show_call(const std::string& program, const IoRun& run);
/// Standard input and the files, each cut short if it is long.
std::string show_inputs(const Invocation& invocation);
/// With the arguments too, for an error.
std::string show_whole_input(const Invocation& invocation);

}  // namespace gradekit
