// Linked into a sanitized program. AddressSanitizer can see a local variable used after its
// function has returned, if it keeps the frames apart from the stack. That slows each call, and a
// deep recursion a hundredfold, so it is done only for a program's first calls: a few milliseconds'
// worth.

#include <cstddef>

extern "C" {
// Each instrumented function reads this as it starts.
extern int __asan_option_detect_stack_use_after_return;
}

namespace {

long calls_left = 250000;

[[gnu::constructor(101)]] void start_keeping_frames() {
  __asan_option_detect_stack_use_after_return = 1;
}

void* counted(void* frame) {
  constexpr long cost_of_finding_no_room = 200;
  if (__atomic_sub_fetch(&calls_left, frame != nullptr ? 1 : cost_of_finding_no_room,
                         __ATOMIC_RELAXED) <= 0) {
    __asan_option_detect_stack_use_after_return = 0;
  }
  return frame;
}

}  // namespace

// There is one function for each size of frame.
#define COUNT(size_class)                                                      \
  extern "C" void* __real___asan_stack_malloc_##size_class(std::size_t size);  \
  extern "C" void* __wrap___asan_stack_malloc_##size_class(std::size_t size) { \
    return counted(__real___asan_stack_malloc_##size_class(size));             \
  }

COUNT(0)
COUNT(1)
COUNT(2)
COUNT(3)
COUNT(4)
COUNT(5)
COUNT(6)
COUNT(7)
COUNT(8)
COUNT(9)
COUNT(10)
