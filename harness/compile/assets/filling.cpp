// Linked last into a variant that chooses what unset memory holds. HEAP_BYTE is for new memory, and
// STACK_BYTE, if it is defined, for the frames of code that was compiled with -pg -mfentry.

#include <malloc.h>

#include <cstddef>
#include <cstring>

#ifndef HEAP_BYTE
#define HEAP_BYTE 0
#endif

extern "C" void* __libc_malloc(std::size_t size);
extern "C" void* __libc_realloc(void* block, std::size_t size);

namespace {

// Filling all of a large block would make it count against the limit on memory.
void* filled(void* block, std::size_t from) {
  constexpr std::size_t most_bytes = std::size_t{1} << 20;
  if (const std::size_t size = malloc_usable_size(block); size > from) {
    std::memset(static_cast<char*>(block) + from, HEAP_BYTE,
                size - from < most_bytes ? size - from : most_bytes);
  }
  return block;
}

}  // namespace

// These are weak, so that a program's own allocator wins. `new` calls them too.
extern "C" [[gnu::weak]] void* malloc(std::size_t size) noexcept {
  return filled(__libc_malloc(size), 0);
}

extern "C" [[gnu::weak]] void* realloc(void* ptr, std::size_t size) noexcept {
  const std::size_t kept = malloc_usable_size(ptr);
  return filled(__libc_realloc(ptr, size), kept);
}

#if defined(STACK_BYTE) && defined(__x86_64__)

#define TEXT_OF(value) #value
#define TEXT(value) TEXT_OF(value)

// Each function calls this before it makes its frame, whose first 512 bytes are then filled. It
// changes no register that may hold an argument.
asm(".pushsection .rodata\n"
    "gradekit_filling: .fill 16, 1, " TEXT(STACK_BYTE) "\n"
    ".text\n"
    ".globl __fentry__\n"
    "__fentry__: movups gradekit_filling(%rip), %xmm15\n"
    ".set .Loffset, 0\n"
    ".rept 32\n"
    ".set .Loffset, .Loffset - 16\n"
    "movups %xmm15, .Loffset(%rsp)\n"
    ".endr\n"
    "ret\n"
    // With -finstrument-functions, this is the result of a function that ends without `return`.
    ".globl __cyg_profile_func_enter, __cyg_profile_func_exit\n"
    "__cyg_profile_func_exit: movq gradekit_filling(%rip), %rax\n"
    "movq %rax, %rdx\n"
    "movq %rax, %xmm0\n"
    "__cyg_profile_func_enter: ret\n"
    ".popsection");

namespace {

// A larger frame reaches into the part of the stack that this fills once.
[[gnu::constructor]] void fill_stack() {
  volatile char room[1 << 18];
  for (volatile char& byte : room) {
    byte = static_cast<char>(STACK_BYTE);
  }
}

}  // namespace

#endif
