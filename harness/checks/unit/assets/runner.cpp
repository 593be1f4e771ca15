// Linked into every test program. It lists the tests, or runs one of them, and reports on a channel
// of its own. A test has passed only if this says so, which an early exit or a crash never does.

#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "gtest/gtest.h"

namespace testing {
// Declared here, as gmock.h is slow to compile.
void InitGoogleMock(int* argc, char** argv);
}  // namespace testing

extern "C" {
int __real_main(int argc, char** argv, char** environment);
int __real__ZN7testing8UnitTest3RunEv(testing::UnitTest* tests);
int __real_mkstemp(char* name);
}

namespace {

const int channel = 3;
const char* const started_variable = "GRADEKIT_TEST_STARTED";

// Plain arrays, as they are filled before any constructor runs.
char tag[64];
char wanted[4096];  // Empty to list the tests
bool in_death_test = false;

template <std::size_t size>
void read_field(char (&field)[size]) {
  for (std::size_t i = 0; i + 1 < size && read(channel, field + i, 1) == 1 && field[i] != 0; ++i) {
  }
}

void send(const char* kind, const char* text = "", const char* file = "", int line = 0) {
  const std::string number = std::to_string(line);
  std::string record;
  for (const char* field : {static_cast<const char*>(tag), kind, text, file, number.c_str()}) {
    record.append(field != nullptr ? field : "").push_back('\0');
  }
  for (std::size_t sent = 0; sent < record.size() && !in_death_test;) {
    const ssize_t size = write(channel, record.data() + sent, record.size() - sent);
    if (size < 0 && errno != EINTR) {
      return;
    }
    sent += size > 0 ? static_cast<std::size_t>(size) : 0;
  }
}

// The sanitizer turns every crash into an abort, and a death test may ask for the real signal.
void enter_death_test() {
  in_death_test = true;
  const unsigned long default_action[4] = {};
  for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
    syscall(SYS_rt_sigaction, signal, default_action, nullptr, 8);
  }
}

__attribute__((constructor(101))) void read_request() {
  if (const char* test = std::getenv(started_variable)) {
    std::strncpy(wanted, test, sizeof wanted - 1);
    enter_death_test();
    return;
  }
  char parameters[64] = {};
  char folder[4096] = {};
  read_field(tag);
  read_field(wanted);
  read_field(parameters);
  read_field(folder);
  fcntl(channel, F_SETFD, FD_CLOEXEC);
  setenv(started_variable, wanted, 1);
  setenv("RC_PARAMS", parameters, 1);
  setenv("TEST_TMPDIR", "./", 1);
  pthread_atfork(nullptr, nullptr, enter_death_test);
  if (chdir(folder) != 0) {
    std::abort();
  }
}

std::string name_of(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + '.' + test.name();
}

class Reporter : public testing::EmptyTestEventListener {
public:
  bool passed() const { return m_passed; }

  void OnTestStart(const testing::TestInfo& test) override {
    send("began", "", test.file(), test.line());
  }

  void OnTestPartResult(const testing::TestPartResult& part) override {
    const int most_reported = 20;
    if (!part.passed() && ++m_reported <= most_reported) {
      send(part.skipped() ? "skipped" : "failure", part.message(), part.file_name(),
           part.line_number());
    }
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (name_of(test) == wanted) {
      m_passed = test.result()->Passed();
    }
  }

private:
  bool m_passed = false;
  int m_reported = 0;
};

void list_tests(const testing::UnitTest& tests) {
  for (int i = 0; i < tests.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *tests.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      send("test", name_of(test).c_str(), test.file(), test.line());
    }
  }
  send("listed");
}

}  // namespace

// RUN_ALL_TESTS comes here, so a suite's own main has done all its setting up by now.
extern "C" int __wrap__ZN7testing8UnitTest3RunEv(testing::UnitTest* tests) {
  if (wanted[0] == 0) {
    list_tests(*tests);
    _exit(0);
  }
  std::string filter = wanted;
  for (char& letter : filter) {
    letter = std::strchr("-:*", letter) != nullptr ? '?' : letter;
  }
  testing::GTEST_FLAG(filter) = filter;
  testing::GTEST_FLAG(output) = "";
  if (in_death_test) {
    return __real__ZN7testing8UnitTest3RunEv(tests);
  }
  auto* reporter = new Reporter;
  tests->listeners().Append(reporter);
  delete tests->listeners().Release(tests->listeners().default_result_printer());
  const int failed = __real__ZN7testing8UnitTest3RunEv(tests);
  send(failed == 0 && reporter->passed() ? "passed" : "failed");
  return failed;
}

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

// Stands for a function that does not compile with this student's code. To a death test, 0 is no
// death.
extern "C" [[noreturn]] void gradekit_not_built(int cause) {
  send("not built", "", "", cause);
  _exit(0);
}

extern "C" int gradekit_run_tests(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  return __wrap__ZN7testing8UnitTest3RunEv(testing::UnitTest::GetInstance());
}

// What main returns is about the whole suite. Any other exit code comes from a later failure.
extern "C" int __wrap_main(int argc, char** argv, char** environment) {
  __real_main(argc, argv, environment);
  return 0;
}
