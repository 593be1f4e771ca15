#include <cstdint>

#include "harness/sdk/judge/tests/reply_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using gradekit::wire::encode;
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  gradekit::decode_untrusted(bytes);
  // Also behind a valid length and tag, which the fuzzer would otherwise spend its time on.
  gradekit::decode_untrusted(encode(encode(std::uint64_t{0}) + bytes));
  return 0;
}
