#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "harness/util/fd.hpp"

namespace gradekit {

class Process;
struct Allowance;
enum class Stop;

struct TerminalOptions {
  bool echoes = false;         ///< What is typed appears in the output
  bool merges_errors = false;  ///< Standard error is the terminal too
};

/// A pseudo-terminal, and the person at it, who types a line whenever the program waits for one
/// and then the end of input. So prompts and answers come in the same order on every run.
class Terminal {
public:
  Terminal(const TerminalOptions& options, std::string input);

  /// The descriptors that the program gets, in place of its standard input and output, and in
  /// place of `errors`.
  int program_end() const { return m_program_end.get(); }
  int errors_end(int errors) const { return m_options.merges_errors ? program_end() : errors; }
  /// Another descriptor from which to read what the terminal shows.
  Fd screen() const;

  /// Process::wait, with the typing.
  Stop converse(Process& process, Allowance allowance);

  /// For each line that was typed, how much output had come before it.
  const std::vector<std::size_t>& typed_at() const { return m_typed_at; }

private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  void attend(Process& process);
  bool is_awaited(const Process& process);
  void type_next(std::size_t shown);

  TerminalOptions m_options;
  std::string m_input;
  std::size_t m_typed = 0;
  std::vector<std::size_t> m_typed_at;
  Fd m_keyboard;
  Fd m_program_end;
  Fd m_probe;  // The program's end again, but it never blocks
  Clock::time_point m_asleep_since = Clock::now();
  Seconds m_patience{4};  // With a program that sleeps and is not seen to read
  bool m_waits_unseen = false;
};

}  // namespace gradekit
