#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <string>

#include "gradekit/handle.hpp"
#include "harness/model/protocol.hpp"
#include "harness/sandbox/fault.hpp"
#include "harness/sandbox/process.hpp"
#include "harness/sandbox/timeout_budget.hpp"
#include "harness/sdk/judge/failure.hpp"
#include "harness/sdk/judge/job.hpp"

namespace gradekit {

/// The conversation with one submission's process. Requests are queued and sent together; the
/// replies come back in order, so a failure belongs to the oldest request that is unanswered.
class Session {
public:
  enum class Role { student, reference, contestant };

  Session(const Job& job, Executable executable, Role role);

  const Executable& executable() const { return m_executable; }
  Role role() const { return m_role; }
  TimeoutBudget& timeouts() { return m_timeouts; }
  /// CPU time that the student's calls have taken so far, in all checks.
  double seconds_in_calls() const { return m_seconds_in_calls; }

  /// Each run of the whole program in one check meets another chance, as it would anywhere else.
  std::uint64_t next_chance() { return m_runs_in_check++; }
  /// Forgets what earlier checks have used.
  void start_check();

  std::uint32_t new_object_number() { return m_next_object++; }
  void call(detail::Call call, int call_number);
  void destroy(const detail::ObjectId& object);
  void set_input(const std::string& text);

  /// These wait for all that is queued, and end the trial if any of it fails.
  void wait();
  const std::set<std::string>& provided_entries();
  void check_for_leaks();
  std::string take_output();

  /// The reference's reply to the last request, as it came. Empty if the process ended instead.
  const std::string& last_reply() const { return m_last_reply; }
  /// Gives a call such a reply, without any process.
  void replay(detail::Call call, std::string reply);

  /// What it has printed in this trial and nobody has taken.
  std::string printed();
  void forget_output();

  /// Ends the process. The next request starts another.
  void restart();
  /// After a restart, lets calls that were logged before it be sent again as they are.
  void reuse_object_numbers() { m_first_live_object = 1; }
  void limit_calls(double cpu_seconds) { m_call_seconds = cpu_seconds; }

private:
  struct Queued {
    protocol::Request request;
    std::string place;
    detail::Call call;
    int call_number = 0;
  };

  void enqueue(protocol::Operation operation, std::string place, detail::Call call,
               int call_number = 0);
  void answer_oldest();
  void read_reply(const Queued& request, std::string& received);
  void note_where_time_goes(Allowance& allowance);
  void count_time(const Queued& request);
  [[noreturn]] void fail(const Queued& request, Failure failure);
  [[noreturn]] void die(const Queued& request, Fault fault);

  const Job& m_job;
  Executable m_executable;
  Role m_role;
  double m_call_seconds;
  Launch m_launch;
  TimeoutBudget m_timeouts{TimeoutBudget::AfterHang::runs_explain};
  std::mt19937_64 m_tags{std::random_device()()};

  std::optional<Workspace> m_workspace;
  std::optional<Process> m_process;
  std::deque<Queued> m_queue;
  std::uint32_t m_batch = 1;
  std::uint32_t m_next_object = 1;
  std::uint32_t m_first_live_object = 1;
  double m_check_seconds = 0;
  double m_seconds_in_calls = 0;
  double m_check_limit;
  std::uint64_t m_runs_in_check = 0;
  CallStack m_busy_at;
  std::string m_last_output;
  std::string m_last_reply;
  Failure m_last_death;
  std::optional<std::set<std::string>> m_provided;
};

/// For an entry that the submission lacks.
Failure missing_failure(const detail::Entry& entry);

}  // namespace gradekit
