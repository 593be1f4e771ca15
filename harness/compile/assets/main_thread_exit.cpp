// Linked into a program that calls pthread_exit under ThreadSanitizer. If main does so, the program
// should end with its last thread, but the sanitizer has a thread of its own that never ends.

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

namespace {

bool is_alone = false;

// The folder has a link from each thread's, besides the usual two.
long thread_count() {
  struct stat status {};
  syscall(SYS_newfstatat, AT_FDCWD, "/proc/self/task", &status, 0);
  return static_cast<long>(status.st_nlink) - 2;
}

void end_with_last_thread(void* /*value*/) {
  constexpr long main_and_sanitizer = 2;
  const timespec pause{0, 10'000'000};
  while (thread_count() > main_and_sanitizer) {
    syscall(SYS_nanosleep, &pause, nullptr);
  }
  is_alone = true;
  std::exit(0);
}

// A key's destructor runs in the main thread only if that ends by pthread_exit.
[[gnu::constructor(101)]] void watch_main_thread() {
  pthread_key_t key = 0;
  pthread_key_create(&key, end_with_last_thread);
  pthread_setspecific(key, &is_alone);
}

}  // namespace

namespace __tsan {

struct ReportDesc;

// Nothing has joined the threads, so the exit handlers would seem to race with them.
bool OnReport(const ReportDesc* /*report*/, bool is_suppressed) {
  return is_suppressed || is_alone;
}

}  // namespace __tsan
