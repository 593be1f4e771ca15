// What `gradekit doctor` runs in place of a submission. It tries the one thing that its first
// argument names, on a file or process of the doctor's own, and exits with 1 if that succeeded.

#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstring>
#include <string_view>

namespace {

char* volatile kept = nullptr;

bool start_process() {
  const pid_t child = fork();
  if (child == 0) {
    _exit(0);
  }
  return child > 0;
}

void go_wrong(std::string_view way) {
  constexpr int block = 1 << 20;
  if (way == "overflow") {
    kept = new char[4];
    kept[4] = 0;
  }
  if (way == "undefined") {
    volatile int largest = INT_MAX;
    largest = largest + 1;
  }
  for (int i = 0; way == "leak" && i < 100; ++i) {
    kept = new char[100];
  }
  for (int i = 0; way == "memory" && i < 1000; ++i) {
    kept = new char[block];
    std::memset(kept, 1, block);
  }
  for (volatile long i = 0; way == "spin" && i < 20'000'000'000;) {
    i = i + 1;
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view action = argc > 1 ? argv[1] : "";
  go_wrong(action);
  if (action == "address") {
    std::printf("%p\n", static_cast<const void*>(&action));
  }
  const bool succeeded = (action == "read" && open(argv[2], O_RDONLY) >= 0) ||
                         (action == "write" && open(argv[2], O_WRONLY | O_CREAT, 0600) >= 0) ||
                         (action == "socket" && socket(AF_UNIX, SOCK_STREAM, 0) >= 0) ||
                         (action == "signal" && kill(getppid(), 0) == 0) ||
                         (action == "fork" && start_process());
  return succeeded ? 1 : 0;
}
