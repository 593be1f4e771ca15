#include "harness/sdk/judge/session.hpp"

#include <fmt/core.h>

#include "harness/sandbox/student_launch.hpp"
#include "harness/sdk/judge/entries.hpp"
#include "harness/sdk/judge/replies.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using protocol::Operation;

constexpr std::size_t longest_queue = 256;
constexpr std::size_t output_kept = 8 << 20;
constexpr std::size_t errors_kept = 256 << 10;
constexpr std::size_t longest_input = 60'000;
constexpr const char* whole_check = "this check";

void keep_end(std::string& text, std::size_t size) {
  if (text.size() > 2 * size) {
    text.erase(0, text.size() - size);
  }
}

Failure thrown_failure(const protocol::Thrown& thrown, const std::string& place) {
  constexpr std::size_t longest_part = 240;
  constexpr std::size_t deepest = 64;
  Fault fault{.cause = FaultCause::exception,
              .subject = abridge(thrown.types.front(), longest_part),
              .quotation = abridge(thrown.what, longest_part),
              .stack = thrown.stack};
  fault.stack.resize(std::min(fault.stack.size(), deepest));
  Failure failure{outcome_of(fault, place)};
  failure.exception_types = thrown.types;
  return failure;
}

}  // namespace

Failure missing_failure(const detail::Entry& entry) {
  const std::string place = entry_place(entry);
  Failure failure;
  failure.outcome.status = CheckStatus::failed;
  failure.outcome.missing = true;
  failure.outcome.symptom = "missing " + place;
  failure.outcome.finding.message =
      fmt::format("{} is missing, or cannot be called the way the assignment declares it.",
                  place.starts_with("the ") ? 'T' + place.substr(1) : place);
  failure.outcome.finding.expected = entry_declaration(entry);
  return failure;
}

Session::Session(const Job& job, Executable executable, Role role)
    : m_job(job),
      m_executable(std::move(executable)),
      m_role(role),
      m_call_seconds(job.limits.cpu_seconds),
      m_launch(student_launch(m_executable, job.limits)),
      m_check_limit(job.limits.check_cpu_seconds) {
  m_launch.has_channel = true;
  m_launch.environment.push_back(fmt::format("{}=1", protocol::serve_variable));
}

void Session::enqueue(Operation operation, std::string place, detail::Call call, int call_number) {
  if (!m_process) {
    m_process.emplace(m_job.confinement, m_workspace.emplace(m_job.confinement), m_launch);
  }
  // The reference is trusted, and its replies must be the same each time to be recorded.
  const std::uint64_t tag = m_role == Role::reference ? 0 : m_tags();
  const protocol::Request request{operation,        tag,
                                  m_batch,          call.entry ? entry_key(*call.entry) : "",
                                  call.self.number, call.created.number};
  m_process->send(wire::encode(wire::encode(request) + call.arguments));
  m_queue.push_back({request, std::move(place), std::move(call), call_number});
}

void Session::call(detail::Call call, int call_number) {
  if (call.self.number != 0 && call.self.number < m_first_live_object) {
    if (!m_last_death.ended_process) {
      throw Error("{} was called on an object from before a restart", entry_key(*call.entry));
    }
    Failure failure = m_last_death;
    failure.stale_object = true;
    end_trial(failure);
  }
  std::string place = entry_place(*call.entry);
  enqueue(Operation::call, std::move(place), std::move(call), call_number);
  if (m_queue.size() >= longest_queue) {
    wait();
  }
}

void Session::destroy(const detail::ObjectId& object) {
  if (m_process && object.number >= m_first_live_object) {
    enqueue(Operation::destroy, fmt::format("the destructor of {}", object.type),
            {nullptr, object});
  }
}

void Session::set_input(const std::string& text) {
  if (text.size() > longest_input) {
    throw Error("set_input takes at most {} bytes; run_program takes any amount", longest_input);
  }
  enqueue(Operation::set_input, "reading input", {nullptr, {}, {}, wire::encode(text)});
}

void Session::wait() {
  while (!m_queue.empty()) {
    answer_oldest();
  }
}

void Session::answer_oldest() {
  const Queued request = std::move(m_queue.front());
  m_queue.pop_front();
  // Contestants meet each other in any order, so what they did before must not matter.
  Allowance allowance = student_allowance(m_job.limits, m_call_seconds);
  if (m_role == Role::student) {
    m_timeouts.ration(allowance, m_job.limits, m_executable.path);
    note_where_time_goes(allowance);
  }
  const Stop stop =
      m_process->wait(allowance, [this] { return holds_message(m_process->received()); });
  m_timeouts.record(stop, *m_process, m_executable.path);
  if (stop == Stop::ended) {
    require_sound_machine(m_launch, *m_process, *m_workspace);
    const Ending& ending = m_process->ending();
    die(request, ending.signal != 0
                     ? crash_fault(*m_process, m_process->errors(), m_job.limits)
                     : Fault{FaultCause::exit, static_cast<double>(ending.exit_code)});
  }
  if (stop != Stop::done) {
    die(request, limit_fault(stop, allowance, *m_process));
  }
  keep_end(m_process->output(), output_kept);
  keep_end(m_process->errors(), errors_kept);
  if (m_role == Role::reference) {
    m_last_reply = m_process->received();
  }
  read_reply(request, m_process->received());
  count_time(request);
}

void Session::replay(detail::Call call, std::string reply) {
  std::string place = entry_place(*call.entry);
  read_reply({{}, std::move(place), std::move(call)}, reply);
}

void Session::read_reply(const Queued& request, std::string& received) {
  DecodedReply reply;
  try {
    reply = take_reply(received, request.request.tag, request.call.read_reply);
  } catch (const wire::Malformed&) {
    die(request, {FaultCause::malformed_reply});
  }
  if (reply.status == protocol::Status::threw) {
    fail(request, thrown_failure(reply.thrown, request.place));
  }
  if (reply.status == protocol::Status::missing) {
    if (request.call.entry == nullptr) {
      die(request, {FaultCause::stray_reply});
    }
    fail(request, missing_failure(*request.call.entry));
  }
}

// When a check's time is nearly over, its calls are probed, but not stopped, to learn a line.
void Session::note_where_time_goes(Allowance& allowance) {
  constexpr double nearly = 0.9;
  constexpr double at_once = 1e-3;
  if (!m_busy_at.empty() || m_check_seconds < nearly * m_check_limit) {
    return;
  }
  allowance.early = {.cpu_seconds = at_once, .applies = [this](const Activity& activity) {
                       m_busy_at =
                           activity.samples.empty() ? CallStack() : activity.samples.front();
                       return false;
                     }};
}

// Bounds a submission that is always slow, but never slow enough to count as hanging.
void Session::count_time(const Queued& request) {
  if (m_role != Role::student) {
    return;
  }
  m_check_seconds += m_process->last_wait_seconds();
  m_seconds_in_calls += m_process->last_wait_seconds();
  // The time is counted in ticks, so the call that was given one is where the time goes.
  if (m_check_seconds > m_check_limit && m_process->last_wait_seconds() > 0) {
    const Fault fault{.cause = FaultCause::check_time, .figure = m_check_limit, .stack = m_busy_at};
    // The check has failed, and what follows only looks for a smaller input.
    m_timeouts.start_shrinking();
    m_check_limit = m_job.limits.check_cpu_seconds / 4;
    die(request, fault);
  }
}

void Session::start_check() {
  m_timeouts = m_timeouts.for_next_check();
  m_check_limit = m_job.limits.check_cpu_seconds;
  m_runs_in_check = 0;
}

// The process skips the rest of the batch. Only the destructors among it are still wanted.
void Session::fail(const Queued& request, Failure failure) {
  ++m_batch;
  for (const Queued& skipped : std::exchange(m_queue, {})) {
    if (skipped.request.operation == Operation::destroy) {
      destroy(skipped.call.self);
    }
  }
  failure.call_number = request.call_number;
  failure.in_reference = m_role == Role::reference;
  end_trial(std::move(failure));
}

void Session::die(const Queued& request, Fault fault) {
  fault.is_c = m_executable.is_c;
  const std::string output = printed();
  restart();
  m_last_output = output;
  m_last_death = {outcome_of(fault, request.place)};
  m_last_death.ended_process = true;
  if (fault.cause == FaultCause::undefined_function) {
    m_last_death.undefined_function = fault.subject.substr(0, fault.subject.find('('));
  }
  fail(request, m_last_death);
}

void Session::restart() {
  m_queue.clear();
  m_process.reset();
  m_workspace.reset();
  m_first_live_object = m_next_object;
  m_check_seconds = 0;
  m_busy_at.clear();
  m_last_output.clear();
  m_last_reply.clear();
  m_last_death = {};
}

const std::set<std::string>& Session::provided_entries() {
  if (!m_provided) {
    detail::Call call;
    std::set<std::string> entries;
    call.read_reply = [&](wire::Reader& in) { wire::take(in, entries); };
    enqueue(Operation::list_entries, "starting up", std::move(call));
    wait();
    m_provided = std::move(entries);
  }
  return *m_provided;
}

void Session::check_for_leaks() {
  if (m_process && m_executable.checks_leaks) {
    enqueue(Operation::check_leaks, whole_check, {});
  }
  wait();
}

std::string Session::printed() {
  if (!m_process) {
    return m_last_output;
  }
  m_process->drain();
  return m_process->output();
}

std::string Session::take_output() {
  wait();
  std::string output = printed();
  forget_output();
  return output;
}

void Session::forget_output() {
  m_last_output.clear();
  if (m_process) {
    m_process->drain();
    m_process->output().clear();
  }
}

}  // namespace gradekit
