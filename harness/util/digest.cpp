#include "harness/util/digest.hpp"

#include <fmt/core.h>

#include <array>

namespace gradekit {

Digest::Digest() {
  sha256_init(&m_state);
}

Digest& Digest::add_bytes(std::string_view bytes) {
  sha256_update(&m_state, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  return *this;
}

std::string Digest::hex() const {
  sha256_ctx state = m_state;
  std::array<std::uint8_t, 16> bytes{};
  sha256_digest(&state, bytes.size(), bytes.data());
  std::string text;
  for (const std::uint8_t byte : bytes) {
    text += fmt::format("{:02x}", byte);
  }
  return text;
}

}  // namespace gradekit
