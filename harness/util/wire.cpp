#include "gradekit/wire.hpp"

#include <cstdint>
#include <cstring>

namespace gradekit::wire {

const char* Malformed::what() const noexcept {
  return "malformed message";
}

void Writer::bytes(const void* data, std::size_t size) {
  if (size > 0) {
    m_target.append(static_cast<const char*>(data), size);
  }
}

void Writer::count(std::size_t count) {
  const auto narrow = static_cast<std::uint32_t>(count);
  bytes(&narrow, sizeof narrow);
}

void Reader::bytes(void* data, std::size_t size) {
  if (size > m_left) {
    throw Malformed();
  }
  if (size > 0) {
    std::memcpy(data, m_next, size);
    m_next += size;
    m_left -= size;
  }
}

std::size_t Reader::count(std::size_t element_size) {
  std::uint32_t count = 0;
  bytes(&count, sizeof count);
  if (count > m_left / element_size) {
    throw Malformed();
  }
  return count;
}

void Reader::expect_end() const {
  if (m_left != 0) {
    throw Malformed();
  }
}

}  // namespace gradekit::wire
