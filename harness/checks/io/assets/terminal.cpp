// Runs a program at a pseudo-terminal, and types a line of this one's input whenever it waits.
// The arguments are the program and its own. There is no need to read on.

#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "screen.hpp"

namespace {

bool is_asleep(pid_t process) {
  char text[512] = "";
  std::snprintf(text, sizeof text, "/proc/%d/stat", process);
  std::FILE* file = std::fopen(text, "r");
  const bool has_read = file != nullptr && std::fgets(text, sizeof text, file) != nullptr;
  if (file != nullptr) {
    std::fclose(file);
  }
  return has_read && std::strstr(text, ") S ") != nullptr;
}

const bool shows = std::getenv("TERMINAL_SHOWS") != nullptr;
gradekit::Screen screen;
std::size_t shown = 0;

// A line can still change, so it waits for its end, or for the program's.
void show(std::string_view output, bool is_last = false) {
  screen.write(output);
  const std::string text = screen.text();
  const std::size_t end = is_last ? text.size() : text.rfind('\n') + 1;
  std::fwrite(text.data() + shown, 1, end - shown, stdout);
  std::fflush(stdout);
  shown = end;
}

// Returns whether there was any.
bool pass_on_output(int keyboard) {
  char text[4096];
  pollfd waiting = {keyboard, POLLIN, 0};
  const ssize_t size = poll(&waiting, 1, 10) > 0 ? read(keyboard, text, sizeof text) : 0;
  if (size > 0 && shows) {
    show({text, static_cast<std::size_t>(size)});
    return true;
  }
  return size > 0 && write(STDOUT_FILENO, text, static_cast<std::size_t>(size)) > 0;
}

// Types, sends the signals, and returns the exit code.
int converse(pid_t child, int keyboard, int terminal) {
  const bool ends_at_wait = std::getenv("TERMINAL_ENDS_AT_WAIT") != nullptr;
  const char* listed = std::getenv("TERMINAL_SIGNALS");
  std::istringstream signals(listed != nullptr ? listed : "");
  std::size_t typed = 0;
  std::size_t after = 0;
  int number = 0;
  int key = 0;
  signals >> after >> number >> key;
  int status = 0;
  for (int turns = 0; waitpid(child, &status, WNOHANG) == 0; ++turns) {
    int unread = 0;
    const bool waits = !pass_on_output(keyboard) && is_asleep(child) && !pass_on_output(keyboard) &&
                       ioctl(terminal, FIONREAD, &unread) == 0 && unread == 0;
    char line[4096] = "\004";
    if (signals && after <= typed) {
      // A program that is to be interrupted may be at work, so it gets about a second.
      if (turns > 60) {
        show(key != 0 ? std::string{'^', static_cast<char>(key + '@')} : "");
        const pid_t foreground = tcgetpgrp(keyboard) > 0 ? tcgetpgrp(keyboard) : child;
        kill(key != 0 ? -foreground : child, number);
        signals >> after >> number >> key;
        turns = 0;
      }
    } else if (waits && std::fgets(line, sizeof line, stdin) == nullptr && ends_at_wait) {
      kill(-child, SIGKILL);
      return 0;
    } else if (waits) {
      typed += std::strlen(line);
      turns = 0;
      if (write(keyboard, line, std::strlen(line)) < 0) {
        return 2;
      }
    }
  }
  const int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return ends_at_wait && code == 0 ? 1 : code;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  int keyboard = 0;
  int terminal = 0;
  termios settings{};
  if (openpty(&keyboard, &terminal, nullptr, nullptr, nullptr) != 0) {
    std::perror("openpty");
    return 2;
  }
  tcgetattr(terminal, &settings);
  settings.c_oflag &= ~static_cast<tcflag_t>(OPOST);
  if (std::getenv("TERMINAL_ECHOES") == nullptr) {
    settings.c_lflag &= ~static_cast<tcflag_t>(ECHO);
  }
  tcsetattr(terminal, TCSANOW, &settings);
  // Only a controlling terminal has a foreground group, which a shell may change.
  if (std::getenv("TERMINAL_SIGNALS") != nullptr && setsid() > 0) {
    ioctl(terminal, TIOCSCTTY, 0);
  }
  const pid_t child = fork();
  if (child == 0) {
    // A group of its own, for Ctrl-C. It must still end when this one is stopped at its limit.
    setpgid(0, 0);
    std::signal(SIGTTOU, SIG_IGN);
    tcsetpgrp(terminal, getpid());
    std::signal(SIGTTOU, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(terminal, STDIN_FILENO);
    dup2(terminal, STDOUT_FILENO);
    dup2(std::getenv("TERMINAL_MERGES") != nullptr ? terminal : STDERR_FILENO, STDERR_FILENO);
    const char* program = argv[1];
    argv[1] = argv[0];
    execv(program, argv + 1);
    _exit(127);
  }
  const int code = converse(child, keyboard, terminal);
  while (pass_on_output(keyboard)) {
  }
  show("", true);
  return code;
}
