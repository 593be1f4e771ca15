#include "harness/sandbox/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>

#include "harness/model/probe.hpp"
#include "harness/model/protocol.hpp"
#include "harness/sandbox/broker.hpp"
#include "harness/sandbox/children.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr int ticks_between_file_counts = 5;

double seconds(std::chrono::steady_clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

Fd non_blocking(Fd fd) {
  fcntl(fd.get(), F_SETFL, O_NONBLOCK);
  return fd;
}

// Returns the program's end.
Fd connect_to(Fd& near_end, int type) {
  int ends[2];
  if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends) != 0) {
    throw_system_error("cannot make a channel");
  }
  near_end = non_blocking(Fd(ends[0]));
  return Fd(ends[1]);
}

template <class Amount>
bool exceeds(Amount used, Amount allowed) {
  return allowed > 0 && used > allowed;
}

}  // namespace

// What one wait has used. Its limits count from its first sample, so a quick call costs no sample.
struct Process::Watch {
  const Allowance& allowance;
  Clock::time_point start = Clock::now();
  double next_probe = allowance.early.cpu_seconds;
  int samples = 0;
  double cpu = 0;
  double idle = 0;
};

Process::Process(const Confinement& confinement, const Workspace& workspace, const Launch& what,
                 std::string input, const Terminal* terminal)
    : m_workspace(workspace),
      m_waits_for_children(what.waits_for_children),
      m_coverage_log(what.coverage_log) {
  Pipe in;
  Pipe out;
  Pipe err;
  const Fd far_end = what.has_channel ? connect_to(m_channel.fd, SOCK_STREAM) : Fd();
  if (const auto user = workspace.user(); user && what.role == Launch::Role::program) {
    // The program can then open /dev/stdin and /dev/stdout, as it could anywhere else.
    for (const Fd* end : {&in.read, &out.write, &err.write}) {
      if (fchown(end->get(), *user, *user) != 0) {
        throw_system_error("cannot give a pipe to a separate user");
      }
    }
  }
  Fd answers;
  Fd requests;
  if (what.role == Launch::Role::program) {
    Pipe pipe;
    m_answers.fd = non_blocking(std::move(pipe.read));
    answers = std::move(pipe.write);
    requests = connect_to(m_requests, SOCK_SEQPACKET);
  }
  Descriptors ends{in.read.get(), out.write.get(), err.write.get(),
                   far_end.get(), answers.get(),   requests.get()};
  if (terminal != nullptr) {
    ends[0] = ends[1] = terminal->program_end();
    ends[2] = terminal->errors_end(ends[2]);
    out.read = terminal->screen();
    input.clear();
  }
  m_id = launch(confinement, workspace, what, ends);
  m_groups = ProcessGroups(m_id);
  try {
    m_meter.emplace(m_id, what.may_fork ? UsageMeter::Scope::group : UsageMeter::Scope::process);
  } catch (const Error&) {
    finish();
    throw;
  }
  m_exit_notice = Fd(static_cast<int>(syscall(SYS_pidfd_open, m_id, 0)));
  m_input = {non_blocking(std::move(in.write)), std::move(input)};
  m_output.fd = non_blocking(std::move(out.read));
  m_errors.fd = non_blocking(std::move(err.read));
}

Stop Process::wait(const Allowance& allowance, const std::function<bool()>& done) {
  Watch watch{allowance};
  const std::size_t bytes_before = m_bytes_read;
  std::optional<Stop> stop;
  m_last_wait_seconds = 0;
  while (!stop && !(done && done())) {
    if (m_id == 0) {
      stop = Stop::ended;
    } else if (exchange()) {
      finish();
      drain();
      read_activity(m_ending.signal != 0 || m_waits_for_children ? 1 : 0);
    } else if (Clock::now() - m_last_sample >= tick) {
      stop = broken_limit(watch);
      reap_orphans();
      m_last_sample = Clock::now();
    }
    if (exceeds(m_bytes_read - bytes_before, allowance.output_bytes)) {
      stop = Stop::output;
    }
  }
  if (stop && m_id != 0 && m_activity.samples.empty()) {
    // A sleeper is woken by the first sample, and a hoarder should not be left to go on.
    probe(stop == Stop::cpu || stop == Stop::output ? probe::samples_in_answer : 1);
  }
  if (stop) {
    finish();
  }
  return stop.value_or(Stop::done);
}

// Returns whether the process has ended.
bool Process::exchange() {
  write_to(m_channel);
  write_to(m_input);
  if (m_input.unsent.empty()) {
    m_input.fd.close();
  }
  const auto channel_events = static_cast<short>(POLLIN | (m_channel.unsent.empty() ? 0 : POLLOUT));
  pollfd fds[] = {{m_channel.fd.get(), channel_events, 0}, {m_output.fd.get(), POLLIN, 0},
                  {m_errors.fd.get(), POLLIN, 0},          {m_answers.fd.get(), POLLIN, 0},
                  {m_exit_notice.get(), POLLIN, 0},        {m_requests.get(), POLLIN, 0},
                  {m_input.fd.get(), POLLOUT, 0}};
  // Without a notice from the kernel, closed output is the sign that the end is near.
  const bool ending = !m_exit_notice && !m_output.fd;
  const auto until_sample =
      std::chrono::ceil<std::chrono::milliseconds>(m_last_sample + tick - Clock::now());
  poll(fds, std::size(fds), ending ? 1 : std::max(1, static_cast<int>(until_sample.count())));
  Stream* const streams[] = {&m_channel, &m_output, &m_errors, &m_answers};
  for (std::size_t i = 0; i < std::size(streams); ++i) {
    if (fds[i].revents != 0) {
      read_from(*streams[i]);
    }
  }
  if (fds[5].revents != 0 &&
      !serve_request(m_requests.get(), m_workspace, m_waits_for_children ? &m_groups : nullptr)) {
    m_requests.close();
  }
  if (m_exit_notice ? fds[4].revents == 0 : !has_ended()) {
    return false;
  }
  m_exit_notice.close();
  return !m_waits_for_children || is_asleep();
}

// Returns whether there was anything to read.
bool Process::read_from(Stream& stream) {
  char buffer[1 << 16];
  const ssize_t size = stream.fd ? read(stream.fd.get(), buffer, sizeof buffer) : 0;
  if (size > 0) {
    stream.received.append(buffer, static_cast<std::size_t>(size));
    m_bytes_read += static_cast<std::size_t>(size);
  } else if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
    stream.fd.close();
  }
  return size > 0;
}

void Process::write_to(Stream& stream) {
  if (stream.unsent.empty()) {
    return;
  }
  const ssize_t size = write(stream.fd.get(), stream.unsent.data() + stream.sent,
                             stream.unsent.size() - stream.sent);
  stream.sent += static_cast<std::size_t>(std::max<ssize_t>(size, 0));
  if (stream.sent == stream.unsent.size() || (size < 0 && errno != EAGAIN && errno != EINTR)) {
    stream.unsent.clear();
    stream.sent = 0;
  }
}

void Process::drain() {
  // More than any pipe holds, yet a bound, since another thread of it may never stop writing.
  constexpr int most_reads = 32;
  for (Stream* stream : {&m_output, &m_errors, &m_channel, &m_answers}) {
    for (int reads = 0; reads < most_reads && read_from(*stream); ++reads) {
    }
  }
}

bool Process::has_ended() const {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(m_id), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

std::optional<Stop> Process::broken_limit(Watch& watch) {
  const Allowance& allowed = watch.allowance;
  const Usage usage = m_meter->sample(allowed.memory_mb * 1024L);
  const double cpu = usage.cpu_seconds - std::exchange(m_cpu_seconds, usage.cpu_seconds);
  // If this supervisor was itself kept waiting, that time is not the process's.
  const double passed = std::min(seconds(Clock::now() - m_last_sample), seconds(2 * tick));
  const double idle = usage.busy ? 0 : std::max(0.0, passed - cpu);
  if (watch.samples++ > 0) {
    watch.cpu += cpu;
    watch.idle += idle;
  }
  // One that has just answered is asleep by right.
  m_last_wait_seconds += cpu + (watch.samples > 1 || m_channel.received.empty() ? idle : 0);

  if (exceeds(usage.peak_memory_kb, allowed.memory_mb * 1024L)) {
    return Stop::memory;
  }
  if (exceeds(usage.children, allowed.children)) {
    return Stop::children;
  }
  if (exceeds(usage.threads - (allowed.children > 0 ? usage.children : 0), allowed.threads)) {
    return Stop::threads;
  }
  if (exceeds(watch.cpu, allowed.cpu_seconds)) {
    return Stop::cpu;
  }
  if (exceeds(watch.idle, allowed.idle_seconds)) {
    return Stop::idle;
  }
  if (exceeds(seconds(Clock::now() - watch.start), allowed.wall_seconds)) {
    throw Error(
        "a process has not had its CPU time after {:.0f} s: the machine is overloaded, or "
        "a disk does not answer",
        allowed.wall_seconds);
  }
  if (allowed.file_bytes > 0 && watch.samples % ticks_between_file_counts == 0 &&
      m_workspace.exceeds(allowed.file_bytes)) {
    return Stop::files;
  }
  return early_stop(watch);
}

std::optional<Stop> Process::early_stop(Watch& watch) {
  const EarlyStop& early = watch.allowance.early;
  if (exceeds(watch.idle, early.idle_seconds)) {
    m_was_stopped_early = true;
    return Stop::idle;
  }
  if (!exceeds(watch.cpu, watch.next_probe) || is_asleep()) {
    return std::nullopt;
  }
  watch.next_probe *= 2;
  const std::size_t received = m_channel.received.size();
  probe(probe::samples_in_answer);
  const bool has_moved_on = has_ended() || m_channel.received.size() > received;
  m_was_stopped_early = !has_moved_on && (!early.applies || early.applies(m_activity));
  if (!m_was_stopped_early) {
    m_activity = {};
    return std::nullopt;
  }
  // Answering the probe takes a good part of a short run's time.
  m_last_wait_seconds += m_meter->sample().cpu_seconds - m_cpu_seconds;
  return Stop::cpu;
}

void Process::signal(int number, bool reaches_children) const {
  if (m_id != 0 && reaches_children) {
    m_groups.signal_foreground(number);
  } else if (m_id != 0) {
    kill(m_id, number);
  }
}

void Process::finish() {
  if (m_id == 0) {
    return;
  }
  const int status = end_child(m_id);
  m_ending = WIFEXITED(status) ? Ending{WEXITSTATUS(status), 0} : Ending{0, WTERMSIG(status)};
  m_id = 0;
  if (!m_coverage_log.empty()) {
    // Coverage is only ever advice, so a failure to keep it is no error.
    std::error_code error;
    const fs::path file = m_workspace.path() / protocol::coverage_file;
    if (fs::is_regular_file(fs::symlink_status(file, error))) {
      const Fd log(open(m_coverage_log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
      write_all(log.get(), try_read_file(file).value_or("") + '\n');
    }
  }
}

}  // namespace gradekit
