#pragma once

#include <unistd.h>

#include <string_view>
#include <utility>

namespace gradekit {

/// Owns a file descriptor.
class Fd {
public:
  Fd() = default;
  explicit Fd(int fd) : m_fd(fd) {}
  Fd(Fd&& other) noexcept : m_fd(std::exchange(other.m_fd, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(m_fd, other.m_fd);
    return *this;
  }
  ~Fd() { close(); }

  int get() const { return m_fd; }
  explicit operator bool() const { return m_fd >= 0; }
  void close() {
    if (m_fd >= 0) {
      ::close(std::exchange(m_fd, -1));
    }
  }

private:
  int m_fd = -1;
};

/// Both ends are closed on exec.
struct Pipe {
  Pipe();
  Fd read;
  Fd write;
};

/// False, with errno set, if not all could be written.
bool write_all(int fd, std::string_view bytes);

}  // namespace gradekit
