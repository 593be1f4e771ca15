#include "harness/util/fd.hpp"

#include <fcntl.h>

#include <cerrno>

#include "harness/util/error.hpp"

namespace gradekit {

Pipe::Pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    throw_system_error("cannot make a pipe");
  }
  read = Fd(ends[0]);
  write = Fd(ends[1]);
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(fd, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace gradekit
