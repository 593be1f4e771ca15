#pragma once

#include <nettle/sha2.h>

#include <string>
#include <string_view>

#include "gradekit/wire.hpp"

namespace gradekit {

/// Names content. It is SHA-256, since a student who could forge a collision could poison a cache.
class Digest {
public:
  Digest();
  Digest& add_bytes(std::string_view bytes);
  /// 32 hexadecimal digits.
  std::string hex() const;

private:
  sha256_ctx m_state{};
};

/// The digest of any values that wire.hpp can encode, a FileSet among them.
template <class... Values>
std::string digest_of(const Values&... values) {
  Digest digest;
  (digest.add_bytes(wire::encode(values)), ...);
  return digest.hex();
}

}  // namespace gradekit
