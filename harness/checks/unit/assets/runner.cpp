// Linked into every test program. With the framework's adapter it lists the tests, or runs one of
// them, and reports on a channel of its own. A test has passed only if this says so, which an early
// exit or a crash never does.

#include "gradekit-runner.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string>

extern "C" {
int __real_main(int argc, char** argv, char** environment);
void gradekit_clear_stack();
__attribute__((weak)) void gradekit_seek_leaks();
int __real_mkstemp(char* name);
[[noreturn]] void __real___assert_fail(const char*, const char*, unsigned, const char*);
}

namespace gradekit_runner {
namespace {

const int channel = 3;
const char* const started_variable = "GRADEKIT_TEST_STARTED";

// Plain arrays, as they are filled before any constructor runs.
char tag[64];
char wanted_test[4096];
bool is_child = false;
int failures_sent = 0;

template <std::size_t size>
void read_field(char (&field)[size]) {
  for (std::size_t i = 0; i + 1 < size && read(channel, field + i, 1) == 1 && field[i] != 0; ++i) {
  }
}

// The sanitizer turns every crash into an abort, and a death test may ask for the real signal.
void enter_death_test() {
  is_child = true;
  const unsigned long default_action[4] = {};
  for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
    syscall(SYS_rt_sigaction, signal, default_action, nullptr, 8);
  }
}

__attribute__((constructor(101))) void read_request() {
  if (const char* test = std::getenv(started_variable)) {
    std::strncpy(wanted_test, test, sizeof wanted_test - 1);
    enter_death_test();
    return;
  }
  char parameters[64] = {};
  char folder[4096] = {};
  read_field(tag);
  read_field(wanted_test);
  read_field(parameters);
  read_field(folder);
  fcntl(channel, F_SETFD, FD_CLOEXEC);
  setenv(started_variable, wanted_test, 1);
  setenv("RC_PARAMS", parameters, 1);
  setenv("TEST_TMPDIR", "./", 1);
  pthread_atfork(nullptr, nullptr, enter_death_test);
  if (chdir(folder) != 0) {
    std::abort();
  }
}

}  // namespace

const char* wanted() {
  return wanted_test;
}

std::string unique_name(const std::string& name) {
  static std::set<std::string> given;
  std::string unique = name;
  for (int number = 2; !given.insert(unique).second; ++number) {
    unique = name + " #" + std::to_string(number);
  }
  return unique;
}

bool in_death_test() {
  return is_child;
}

void send(const char* kind, const char* text, const char* file, int line) {
  const int most_failures = 20;
  if (is_child || (std::strcmp(kind, "failure") == 0 && ++failures_sent > most_failures)) {
    return;
  }
  const std::string number = std::to_string(line);
  std::string record;
  for (const char* field : {static_cast<const char*>(tag), kind, text, file, number.c_str()}) {
    record.append(field != nullptr ? field : "").push_back('\0');
  }
  for (std::size_t sent = 0; sent < record.size();) {
    const ssize_t size = write(channel, record.data() + sent, record.size() - sent);
    if (size < 0 && errno != EINTR) {
      return;
    }
    sent += size > 0 ? static_cast<std::size_t>(size) : 0;
  }
}

void send_stop(Stop stop) {
  static bool has_stopped = false;
  send("stopped");
  if (!has_stopped && !is_child && stop == Stop::at_assertion && gradekit_seek_leaks != nullptr) {
    gradekit_seek_leaks();
  }
  has_stopped = true;
}

}  // namespace gradekit_runner

// GoogleTest captures output in /tmp, which is closed. The working folder's name is as long.
extern "C" int __wrap_mkstemp(char* name) {
  if (std::strncmp(name, "/tmp/", 5) == 0) {
    std::memcpy(name, ".////", 5);
  }
  return __real_mkstemp(name);
}

extern "C" std::FILE* __wrap_tmpfile() {
  char name[] = "tmpfile-XXXXXX";
  const int file = __real_mkstemp(name);
  unlink(name);
  return file < 0 ? nullptr : fdopen(file, "w+");
}

// A test's own assert is a wrong answer, and not a crash of the student's code.
extern "C" [[noreturn]] void __wrap___assert_fail(const char* text, const char* file, unsigned line,
                                                  const char* function) {
  gradekit_runner::send("assert", text, file, static_cast<int>(line));
  __real___assert_fail(text, file, line, function);
}

// Stands for a function that does not compile with this student's code. To a death test, 0 is no
// death.
extern "C" [[noreturn]] void gradekit_not_built(int cause) {
  gradekit_runner::send("not built", "", "", cause);
  _exit(0);
}

// What main returns is for the adapter to judge. Any other exit code comes from a later failure.
extern "C" int __wrap_main(int argc, char** argv, char** environment) {
  gradekit_runner::before_main();
  gradekit_runner::after_main(__real_main(argc, argv, environment));
  gradekit_clear_stack();
  return 0;
}
