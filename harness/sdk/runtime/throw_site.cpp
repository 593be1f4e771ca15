// Every throw starts by allocating its exception, the standard library's own included, so standing
// in front of that function is the way to see the stack.

#include "harness/sdk/runtime/throw_site.hpp"

#include <dlfcn.h>
#include <unwind.h>

#include <cstddef>

namespace gradekit::adapter {
namespace {

constexpr int deepest = 12;
thread_local std::uint64_t frames[deepest];
thread_local int depth = 0;

[[maybe_unused, gnu::always_inline]] inline void record_stack() {
  depth = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* /*unused*/) {
        // One before the return address, which is within the call.
        frames[depth++] = _Unwind_GetIP(context) - 1;
        return depth < deepest ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      nullptr);
}

}  // namespace

std::vector<std::uint64_t> last_throw_site() {
  return {frames, frames + depth};
}

#if defined(GRADEKIT_LIBRARIES_INSIDE)
extern "C" void* __real___cxa_allocate_exception(std::size_t size) noexcept;

extern "C" void* __wrap___cxa_allocate_exception(std::size_t size) noexcept {
  record_stack();
  return __real___cxa_allocate_exception(size);
}
#elif !defined(GRADEKIT_STATIC_PROGRAM)
extern "C" void* __cxa_allocate_exception(std::size_t size) noexcept {
  using Allocate = void* (*)(std::size_t);
  static const auto allocate =
      reinterpret_cast<Allocate>(dlsym(RTLD_NEXT, "__cxa_allocate_exception"));
  record_stack();
  return allocate(size);
}
#endif

}  // namespace gradekit::adapter
