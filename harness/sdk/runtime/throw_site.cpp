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

}  // namespace

std::vector<std::uint64_t> last_throw_site() {
  return {frames, frames + depth};
}

#ifndef GRADEKIT_STATIC_PROGRAM
extern "C" void* __cxa_allocate_exception(std::size_t size) noexcept {
  using Allocate = void* (*)(std::size_t);
  static const auto allocate =
      reinterpret_cast<Allocate>(dlsym(RTLD_NEXT, "__cxa_allocate_exception"));
  depth = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* /*unused*/) {
        // One before the return address, which is within the call.
        frames[depth++] = _Unwind_GetIP(context) - 1;
        return depth < deepest ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      nullptr);
  return allocate(size);
}
#endif

}  // namespace gradekit::adapter
