// The compiler starts each block of code with a call to the function below. At the end, this finds
// all those calls in the program, and reports which of them were made.

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>

#include "gradekit-runner.hpp"

extern "C" {
void _start();
extern char etext;
}

namespace {

// No two calls lie within four bytes of each other.
bool reached[1 << 23];

bool& reached_at(std::uintptr_t return_address) {
  return reached[return_address / 4 % sizeof reached];
}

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

}  // namespace

extern "C" void __sanitizer_cov_trace_pc() {
  reached_at(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))) = true;
}

extern "C" [[gnu::destructor]] void gradekit_report_blocks() {
  const auto tracer = reinterpret_cast<std::uintptr_t>(__sanitizer_cov_trace_pc);
  std::string text;
  for (auto end = reinterpret_cast<std::uintptr_t>(_start) + 5;
       end <= reinterpret_cast<std::uintptr_t>(&etext); ++end) {
    if (target_of(end) == tracer) {
      char line[32];
      std::snprintf(line, sizeof line, "%zx%s\n", end - 1, reached_at(end) ? "+" : "");
      text += line;
    }
  }
  gradekit_runner::send("blocks", text.c_str());
}
