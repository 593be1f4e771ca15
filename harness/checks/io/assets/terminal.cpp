// Runs a program at a pseudo-terminal, and types a line of this one's input whenever it waits.
// The arguments are the program and its own. There is no need to read on.

#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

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

// Returns whether there was any.
bool pass_on_output(int keyboard) {
  char text[4096];
  pollfd waiting = {keyboard, POLLIN, 0};
  const ssize_t size = poll(&waiting, 1, 10) > 0 ? read(keyboard, text, sizeof text) : 0;
  return size > 0 && write(STDOUT_FILENO, text, static_cast<std::size_t>(size)) > 0;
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
  const pid_t child = fork();
  if (child == 0) {
    dup2(terminal, STDIN_FILENO);
    dup2(terminal, STDOUT_FILENO);
    dup2(std::getenv("TERMINAL_MERGES") != nullptr ? terminal : STDERR_FILENO, STDERR_FILENO);
    const char* program = argv[1];
    argv[1] = argv[0];
    execv(program, argv + 1);
    _exit(127);
  }
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    int unread = 0;
    if (!pass_on_output(keyboard) && is_asleep(child) && !pass_on_output(keyboard) &&
        ioctl(terminal, FIONREAD, &unread) == 0 && unread == 0) {
      char line[4096];
      const char* typed = std::fgets(line, sizeof line, stdin) != nullptr ? line : "\004";
      if (write(keyboard, typed, std::strlen(typed)) < 0) {
        return 2;
      }
    }
  }
  while (pass_on_output(keyboard)) {
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
