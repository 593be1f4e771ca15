// Linux lets one reader at a time into a terminal. A read of no bytes that may not block therefore
// fails exactly while another reader waits there, which tells a program that wants input from one
// that sleeps, with no need to trace it.

#include "harness/sandbox/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <termios.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <span>
#include <utility>

#include "harness/sandbox/process.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

using namespace std::chrono_literals;

constexpr char end_of_input = '\x04';

// No key but the end of input has a meaning, and a newline is shown as it was written. ISIG is set
// only so that it shows when a program turns it off.
bool set_modes(int terminal, bool echoes) {
  termios modes{};
  if (tcgetattr(terminal, &modes) != 0) {
    return false;
  }
  modes.c_iflag = 0;
  modes.c_oflag = 0;
  modes.c_lflag = ICANON | ISIG | (echoes ? ECHO : 0);
  for (const int key : {VERASE, VKILL, VINTR, VQUIT, VSUSP}) {
    modes.c_cc[key] = _POSIX_VDISABLE;
  }
  modes.c_cc[VEOF] = end_of_input;
  return tcsetattr(terminal, TCSANOW, &modes) == 0;
}

bool becomes_readable(const Fd& fd, std::chrono::nanoseconds within) {
  pollfd wanted{fd.get(), POLLIN, 0};
  const timespec timeout{0, within.count()};
  return ppoll(&wanted, 1, &timeout, nullptr) > 0;
}

}  // namespace

Terminal::Terminal(const TerminalOptions& options, std::string input, ReadyTest is_ready)
    : m_options(options),
      m_input(std::move(input)),
      m_is_ready(std::move(is_ready)),
      m_keyboard(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)) {
  char name[64];
  if (!m_keyboard || unlockpt(m_keyboard.get()) != 0 ||
      ptsname_r(m_keyboard.get(), name, sizeof name) != 0) {
    throw_system_error("cannot make a pseudo-terminal");
  }
  m_program_end = Fd(open(name, O_RDWR | O_NOCTTY | O_CLOEXEC));
  m_probe = Fd(open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
  if (!m_program_end || !m_probe || !set_modes(m_probe.get(), options.echoes)) {
    throw_system_error("cannot open a pseudo-terminal");
  }
  if (!m_input.empty() && !m_input.ends_with('\n')) {
    m_input += '\n';
  }
}

Fd Terminal::screen() const {
  Fd copy(fcntl(m_keyboard.get(), F_DUPFD_CLOEXEC, 0));
  if (!copy) {
    throw_system_error("cannot open a pseudo-terminal");
  }
  return copy;
}

Stop Terminal::converse(Process& process, Allowance allowance) {
  m_patience = std::min(m_patience, Seconds(allowance.idle_seconds / 2));
  // A wait for the typing is not the program's doing.
  constexpr double seconds_per_line = 0.02;
  allowance.idle_seconds +=
      seconds_per_line * static_cast<double>(std::ranges::count(m_input, '\n'));
  return process.wait(allowance, [&] {
    attend(process);
    return m_has_ended_at_wait;
  });
}

bool Terminal::has_sent(int signal) const {
  const auto sent = std::span(m_options.interruptions).first(m_interruptions_sent);
  return std::ranges::count(sent, signal, &Interruption::signal) > 0;
}

void Terminal::attend(Process& process) {
  // The next read usually comes within a moment of a prompt or an answer.
  for (auto pause = 50us; pause < 5ms && !m_has_ended_at_wait; pause *= 2) {
    if (is_awaited(process) || has_settled(process)) {
      process.drain();
      act(process);
      m_asleep_since = Clock::now();
      m_asked_at = m_ready_at = -1;
    }
    if (becomes_readable(m_keyboard, pause)) {
      return;
    }
  }
}

bool Terminal::is_awaited(const Process& process) {
  // In this order, so that the read which took the last line is not mistaken for a new one.
  if (becomes_readable(m_probe, 0s) || !process.is_asleep()) {
    m_asleep_since = Clock::now();
    return false;
  }
  char nothing = 0;
  if (read(m_probe.get(), &nothing, 0) < 0 && errno == EAGAIN) {
    m_waits_unseen = false;
    return true;
  }
  // A program that waits in select or poll is not seen so, and is known by its long sleep.
  const bool has_slept =
      Clock::now() - m_asleep_since > (m_waits_unseen ? Seconds(50ms) : m_patience);
  m_waits_unseen = m_waits_unseen || has_slept;
  return has_slept;
}

// Null unless one comes before any more typing.
const Interruption* Terminal::next_interruption() const {
  const std::vector<Interruption>& all = m_options.interruptions;
  return m_interruptions_sent < all.size() && all[m_interruptions_sent].after <= m_typed
             ? &all[m_interruptions_sent]
             : nullptr;
}

// A program that is to be interrupted may be asleep or at work, and never read. Once it has said
// that it is ready, it gets a moment more to install a handler or start a child. That moment is of
// its own time, so a busy machine takes none of it.
bool Terminal::has_settled(Process& process) {
  constexpr double moment = 0.2;
  constexpr std::size_t longest = 1 << 16;
  const double now = process.last_wait_seconds();
  if (next_interruption() == nullptr || now == std::exchange(m_asked_at, now)) {
    return false;
  }
  if (m_ready_at < 0) {
    std::string_view printed = process.output();
    printed.remove_prefix(std::max(m_typed_at.empty() ? 0 : m_typed_at.back(),
                                   printed.size() - std::min(printed.size(), longest)));
    m_ready_at = !m_is_ready || m_is_ready(m_interruptions_sent, printed) ? now : -1;
  }
  return m_ready_at >= 0 && now - m_ready_at >= moment;
}

void Terminal::act(Process& process) {
  if (next_interruption() != nullptr) {
    interrupt(process);
  } else if (m_options.ends_at_wait && m_typed == m_input.size()) {
    m_typed_at.push_back(process.output().size());
    m_has_ended_at_wait = true;
  } else {
    type_next(process.output().size());
  }
}

// The terminal is not the program's controlling one, so the kernel would signal nobody.
void Terminal::interrupt(Process& process) {
  const Interruption& interruption = m_options.interruptions[m_interruptions_sent++];
  m_typed_at.push_back(process.output().size());
  termios modes{};
  const bool is_known = tcgetattr(m_probe.get(), &modes) == 0;
  if (interruption.key != 0 && is_known && (modes.c_lflag & ISIG) == 0) {
    // An editor takes the key as input.
    write_all(m_keyboard.get(), std::string(1, interruption.key));
    return;
  }
  process.output() += (modes.c_lflag & ECHO) != 0 ? interruption.echo() : "";
  process.signal(interruption.signal, interruption.key != 0);
}

void Terminal::type_next(std::size_t shown) {
  // A terminal holds only so much of a line. The end-of-input key passes on a part of one.
  constexpr std::size_t longest = 1024;
  std::string keys = m_input.substr(m_typed, longest);
  if (const std::size_t end = keys.find('\n'); end != std::string::npos) {
    keys.resize(end + 1);
  }
  if (!keys.empty() && (m_typed == 0 || m_input[m_typed - 1] == '\n')) {
    m_typed_at.push_back(shown);
  }
  m_typed += keys.size();
  // This fails only if the program has upset its own terminal.
  write_all(m_keyboard.get(), keys.ends_with('\n') ? keys : keys + end_of_input);
}

}  // namespace gradekit
