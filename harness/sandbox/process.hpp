#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "harness/model/outcome.hpp"
#include "harness/sandbox/launcher.hpp"
#include "harness/sandbox/process_groups.hpp"
#include "harness/sandbox/terminal.hpp"
#include "harness/sandbox/usage.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {

/// When a wait may end before its limits on time. Zero means never.
struct EarlyStop {
  double cpu_seconds = 0;
  double idle_seconds = 0;
  /// If set, a busy process is stopped only if this says so, and is asked again after twice as
  /// long.
  std::function<bool(const Activity&)> applies;
};

/// What a process may use during one wait. Zero means no limit.
struct Allowance {
  double cpu_seconds = 0;
  /// Time asleep or blocked. Waiting for a processor does not count, so load changes no verdict.
  double idle_seconds = 0;
  double wall_seconds = 0;  ///< Beyond this the machine is at fault, and the wait throws
  int memory_mb = 0;
  std::size_t output_bytes = 0;
  std::size_t file_bytes = 0;
  int threads = 0;
  int children = 0;
  EarlyStop early;
};

/// Why a wait ended. All but the first two are broken limits, and the process is then killed.
enum class Stop { done, ended, cpu, idle, memory, output, files, threads, children };

struct Ending {
  int exit_code = 0;
  int signal = 0;
};

/// A launched process under supervision. Its whole group is killed with this object.
class Process {
public:
  /// `input` is all of its standard input, unless it has a terminal. The workspace must outlive it.
  Process(const Confinement& confinement, const Workspace& workspace, const Launch& what,
          std::string input = "", const Terminal* terminal = nullptr);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { finish(); }

  /// Queues bytes for the channel, to be written during a wait.
  void send(std::string_view bytes) { m_channel.unsent.append(bytes); }

  /// Moves data both ways until `done` is true, the process ends or it breaks a limit.
  Stop wait(const Allowance& allowance, const std::function<bool()>& done = nullptr);

  bool is_asleep() const { return m_id != 0 && !m_meter->sample().busy; }

  /// Sends a signal to it, or to its processes in the foreground.
  void signal(int number, bool reaches_children) const;
  /// Kills what is left of it.
  void finish();

  /// Reads whatever it has written by now.
  void drain();

  /// What has been read so far. The caller may consume it.
  std::string& output() { return m_output.received; }
  std::string& errors() { return m_errors.received; }
  std::string& received() { return m_channel.received; }

  /// The time that it spent running or asleep in the last wait, as sampled.
  double last_wait_seconds() const { return m_last_wait_seconds; }
  const Ending& ending() const { return m_ending; }
  /// What a student's program was doing when it broke a limit, or crashed without AddressSanitizer.
  const Activity& activity() const { return m_activity; }
  bool was_stopped_early() const { return m_was_stopped_early; }

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds tick{10};

  struct Stream {
    Fd fd;
    std::string unsent;
    std::size_t sent = 0;
    std::string received;
  };

  struct Watch;

  bool exchange();
  bool read_from(Stream& stream);
  void write_to(Stream& stream);
  bool has_ended() const;
  std::optional<Stop> broken_limit(Watch& watch);
  std::optional<Stop> early_stop(Watch& watch);
  void probe(int samples);
  void read_activity(int samples);

  const Workspace& m_workspace;
  Stream m_input;
  Stream m_output;
  Stream m_errors;
  Stream m_channel;
  Stream m_answers;
  Fd m_requests;
  bool m_waits_for_children;
  std::string m_coverage_log;
  pid_t m_id = 0;
  ProcessGroups m_groups{0};
  Fd m_exit_notice;
  std::optional<UsageMeter> m_meter;
  Clock::time_point m_last_sample = Clock::now();
  std::size_t m_bytes_read = 0;
  double m_cpu_seconds = 0;  // At the last sample
  double m_last_wait_seconds = 0;
  Activity m_activity;
  bool m_was_stopped_early = false;
  Ending m_ending;
};

}  // namespace gradekit
