#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "harness/util/fd.hpp"

namespace gradekit {

class Process;
struct Allowance;
enum class Stop;

/// A signal that is sent between two lines of the input.
struct Interruption {
  std::size_t after = 0;  ///< This many bytes of the input
  int signal = 0;
  char key = 0;  ///< Such as Ctrl-C, which reaches the program's children too. Or 0

  /// What a terminal shows of it: "^C".
  std::string echo() const {
    return key == 0 ? "" : std::string{'^', static_cast<char>(key + '@')};
  }
};

/// Whether what was printed since the last input shows that the program is ready for the
/// interruption with this index.
using ReadyTest = std::function<bool(std::size_t, std::string_view)>;

struct TerminalOptions {
  bool echoes = false;         ///< What is typed appears in the output
  bool merges_errors = false;  ///< Standard error is the terminal too
  std::vector<Interruption> interruptions;
  bool ends_at_wait = false;  ///< The run ends where the end of input would otherwise be typed
};

/// A pseudo-terminal, and the person at it, who types a line whenever the program waits for one
/// and then the end of input. So prompts and answers come in the same order on every run.
class Terminal {
public:
  Terminal(const TerminalOptions& options, std::string input, ReadyTest is_ready = nullptr);

  /// The descriptors that the program gets, in place of its standard input and output, and in
  /// place of `errors`.
  int program_end() const { return m_program_end.get(); }
  int errors_end(int errors) const { return m_options.merges_errors ? program_end() : errors; }
  /// Another descriptor from which to read what the terminal shows.
  Fd screen() const;

  /// Process::wait, with the typing. It is `done` if the run ends at a wait.
  Stop converse(Process& process, Allowance allowance);

  /// For each line that was typed, each interruption and the wait that ended the run, how much
  /// output had come before it.
  const std::vector<std::size_t>& typed_at() const { return m_typed_at; }
  bool has_sent(int signal) const;

private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  void attend(Process& process);
  bool is_awaited(const Process& process);
  const Interruption* next_interruption() const;
  bool has_settled(Process& process);
  void interrupt(Process& process);
  void act(Process& process);
  void type_next(std::size_t shown);

  TerminalOptions m_options;
  std::string m_input;
  ReadyTest m_is_ready;
  std::size_t m_typed = 0;
  std::size_t m_interruptions_sent = 0;
  // By the program's own time, in seconds. The second is negative until it is ready.
  double m_asked_at = -1;
  double m_ready_at = -1;
  bool m_has_ended_at_wait = false;
  std::vector<std::size_t> m_typed_at;
  Fd m_keyboard;
  Fd m_program_end;
  Fd m_probe;  // The program's end again, but it never blocks
  Clock::time_point m_asleep_since = Clock::now();
  Seconds m_patience{4};  // With a program that sleeps and is not seen to read
  bool m_waits_unseen = false;
};

}  // namespace gradekit
