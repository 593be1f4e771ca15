#include "harness/sandbox/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "harness/sandbox/janitor.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr std::chrono::milliseconds tick(10);
constexpr int ticks_between_file_counts = 5;

double seconds(std::chrono::steady_clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

Fd non_blocking(Fd fd) {
  fcntl(fd.get(), F_SETFL, O_NONBLOCK);
  return fd;
}

template <class Amount>
bool exceeds(Amount used, Amount allowed) {
  return allowed > 0 && used > allowed;
}

}  // namespace

// What one wait has used. Counting starts at its first sample, so a quick call costs no sample.
struct Process::Watch {
  const Allowance& allowance;
  Clock::time_point start = Clock::now();
  int samples = 0;
  double last_cpu = 0;
  double cpu = 0;
  double idle = 0;
};

Process::Process(const Confinement& confinement, const Workspace& workspace, const Launch& what,
                 std::string input, const Terminal* terminal)
    : m_workspace(workspace) {
  Pipe in;
  Pipe out;
  Pipe err;
  Fd far_end;
  if (what.has_channel) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
      throw_system_error("cannot make a channel");
    }
    m_channel.fd = non_blocking(Fd(ends[0]));
    far_end = Fd(ends[1]);
  }
  if (const auto user = workspace.user(); user && what.role == Launch::Role::program) {
    // So that it can open /dev/stdin and /dev/stdout, as it could anywhere else.
    for (const Fd* end : {&in.read, &out.write, &err.write}) {
      if (fchown(end->get(), *user, *user) != 0) {
        throw_system_error("cannot give a pipe to a separate user");
      }
    }
  }
  Descriptors ends{in.read.get(), out.write.get(), err.write.get(), far_end.get()};
  if (terminal != nullptr) {
    ends = {terminal->program_end(), terminal->program_end(), terminal->errors_end(ends[2]),
            ends[3]};
    out.read = terminal->screen();
    input.clear();
  }
  m_id = launch(confinement, workspace, what, ends);
  m_meter.emplace(m_id);
  m_exit_notice = Fd(static_cast<int>(syscall(SYS_pidfd_open, m_id, 0)));
  m_input = {non_blocking(std::move(in.write)), std::move(input)};
  m_output.fd = non_blocking(std::move(out.read));
  m_errors.fd = non_blocking(std::move(err.read));
}

Stop Process::wait(const Allowance& allowance, const std::function<bool()>& done) {
  Watch watch{allowance};
  const std::size_t bytes_before = m_bytes_read;
  std::optional<Stop> stop;
  while (!stop && !(done && done())) {
    if (m_id == 0) {
      stop = Stop::ended;
    } else if (exchange()) {
      finish();
      drain();
    } else if (Clock::now() - m_last_sample >= tick) {
      stop = broken_limit(watch);
      m_last_sample = Clock::now();
    }
    if (exceeds(m_bytes_read - bytes_before, allowance.output_bytes)) {
      stop = Stop::output;
    }
  }
  if (stop) {
    finish();
  }
  m_last_wait_seconds = watch.samples > 0 ? watch.cpu : seconds(Clock::now() - watch.start);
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
  pollfd fds[] = {{m_channel.fd.get(), channel_events, 0},
                  {m_output.fd.get(), POLLIN, 0},
                  {m_errors.fd.get(), POLLIN, 0},
                  {m_exit_notice.get(), POLLIN, 0},
                  {m_input.fd.get(), POLLOUT, 0}};
  // Without a notice from the kernel, closed output is the sign that the end is near.
  const bool ending = !m_exit_notice && !m_output.fd;
  poll(fds, std::size(fds), ending ? 1 : static_cast<int>(tick.count()));
  Stream* const streams[] = {&m_channel, &m_output, &m_errors};
  for (std::size_t i = 0; i < std::size(streams); ++i) {
    if (fds[i].revents != 0) {
      read_from(*streams[i]);
    }
  }
  return m_exit_notice ? fds[3].revents != 0 : has_ended();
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
  for (Stream* stream : {&m_output, &m_errors, &m_channel}) {
    for (int reads = 0; reads < most_reads && read_from(*stream); ++reads) {
    }
  }
}

bool Process::has_ended() const {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(m_id), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

std::optional<Stop> Process::broken_limit(Watch& watch) const {
  const Allowance& allowed = watch.allowance;
  const Usage usage = m_meter->sample();
  if (watch.samples++ > 0) {
    const double cpu = usage.cpu_seconds - watch.last_cpu;
    watch.cpu += cpu;
    if (!usage.wants_to_run) {
      // If this supervisor was itself kept waiting, that time is not the process's.
      const double passed = std::min(seconds(Clock::now() - m_last_sample), seconds(2 * tick));
      watch.idle += std::max(0.0, passed - cpu);
    }
  }
  watch.last_cpu = usage.cpu_seconds;

  if (exceeds(usage.peak_memory_kb, allowed.memory_mb * 1024L)) {
    return Stop::memory;
  }
  if (exceeds(usage.threads, allowed.threads)) {
    return Stop::threads;
  }
  if (exceeds(watch.cpu, allowed.cpu_seconds)) {
    return Stop::cpu;
  }
  if (exceeds(watch.idle, allowed.idle_seconds) ||
      exceeds(seconds(Clock::now() - watch.start), allowed.wall_seconds)) {
    return Stop::idle;
  }
  if (allowed.file_bytes > 0 && watch.samples % ticks_between_file_counts == 0 &&
      m_workspace.exceeds(allowed.file_bytes)) {
    return Stop::files;
  }
  return std::nullopt;
}

// The group is killed before its leader is reaped, while the id cannot be anybody else's.
void Process::finish() {
  if (m_id == 0) {
    return;
  }
  kill(-m_id, SIGKILL);
  Janitor::get().forget(m_id);
  int status = 0;
  while (waitpid(m_id, &status, 0) < 0 && errno == EINTR) {
  }
  m_ending = WIFEXITED(status) ? Ending{WEXITSTATUS(status), 0} : Ending{0, WTERMSIG(status)};
  m_id = 0;
}

}  // namespace gradekit
