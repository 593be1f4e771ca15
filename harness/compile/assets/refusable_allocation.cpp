// Linked into a program that replaces no form of new. A sanitizer's new ends the program where a
// plain one throws, but its nothrow form returns null, and still notes which form of delete fits.

#include <cstdlib>
#include <new>

extern "C" [[gnu::weak]] void __sanitizer_print_stack_trace();

namespace {

using Nothrow = void* (*)(std::size_t, const std::nothrow_t&);

[[gnu::always_inline]] inline void* allocate_or_throw(std::size_t size, Nothrow sanitized) {
  // A leak's stack is found by frame pointers, and this gives the caller one.
  asm volatile("" : : "r"(__builtin_frame_address(0)));
  while (true) {
    // The standard library's own nothrow form would call this one again.
    if (void* block = __sanitizer_print_stack_trace != nullptr ? sanitized(size, std::nothrow)
                                                               : std::malloc(size)) {
      return block;
    }
    if (std::get_new_handler() == nullptr) {
      throw std::bad_alloc();
    }
    std::get_new_handler()();
  }
}

}  // namespace

// NOLINTBEGIN(misc-new-delete-overloads)
void* operator new(std::size_t size) {
  return allocate_or_throw(size, operator new);
}

void* operator new[](std::size_t size) {
  return allocate_or_throw(size, operator new[]);
}
// NOLINTEND(misc-new-delete-overloads)
