// The compiler starts each block of code with a call to the function below. This finds all those
// calls in the program, and writes down each of them, and each that is made: see coverage_file in
// model/protocol.hpp. It writes at once, so that a crash or a kill loses nothing.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "harness/model/probe.hpp"
#include "harness/model/protocol.hpp"

extern "C" {
void _start();
extern char etext;
void __sanitizer_cov_trace_pc();
}

namespace {

constexpr int log_fd = gradekit::probe::request_fd - 1;

// No two calls lie within four bytes of each other.
bool reached[1 << 23];

// What the instruction that ends here calls, if it is a call.
std::uintptr_t target_of(std::uintptr_t end) {
  std::int32_t word = 0;
  std::memcpy(&word, reinterpret_cast<const char*>(end - 4), 4);
#ifdef __aarch64__
  const bool is_call = end % 4 == 0 && (word >> 26 & 0x3f) == 0x25;
  return is_call ? end - 4 + (word << 6 >> 4) : 0;
#else
  return *reinterpret_cast<const unsigned char*>(end - 5) == 0xe8 ? end + word : 0;
#endif
}

void write_down(std::uintptr_t return_address, const char* mark) {
  const int error = errno;
  char line[32];
  const int size = std::snprintf(line, sizeof line, "%zx%s\n", return_address - 1, mark);
  syscall(SYS_write, log_fd, line, size);
  errno = error;
}

[[gnu::constructor(101)]] void list_blocks() {
  const long file = syscall(SYS_openat, AT_FDCWD, gradekit::protocol::coverage_file,
                            O_WRONLY | O_CREAT | O_APPEND, 0644);
  syscall(SYS_dup3, file, log_fd, 0);
  syscall(SYS_close, file);
  const auto tracer = reinterpret_cast<std::uintptr_t>(__sanitizer_cov_trace_pc);
  for (auto end = reinterpret_cast<std::uintptr_t>(_start) + 5;
       end <= reinterpret_cast<std::uintptr_t>(&etext); ++end) {
    if (target_of(end) == tracer) {
      write_down(end, "");
    }
  }
}

}  // namespace

extern "C" void __sanitizer_cov_trace_pc() {
  const auto address = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
  if (bool& is_known = reached[address / 4 % sizeof reached]; !is_known) {
    is_known = true;
    write_down(address, "+");
  }
}
