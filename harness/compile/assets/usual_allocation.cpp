// Linked last into a program that replaces some forms of new or delete. The standard has each other
// form call those; the sanitizer's would not, and would report a mismatch. None is inlined, so that
// a call from here reaches the program's own.

#include <cstdlib>
#include <new>

[[gnu::noinline]] void* operator new(std::size_t size) {
  void* block = std::malloc(size == 0 ? 1 : size);
  if (block == nullptr) {
    throw std::bad_alloc();
  }
  return block;
}

[[gnu::noinline]] void* operator new[](std::size_t size) {
  return operator new(size);
}

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return operator new(size);
  } catch (...) {
    return nullptr;
  }
}

[[gnu::noinline]] void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return operator new[](size);
  } catch (...) {
    return nullptr;
  }
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  std::free(block);
}

[[gnu::noinline]] void operator delete[](void* block) noexcept {
  operator delete(block);
}

[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  operator delete(block);
}

[[gnu::noinline]] void operator delete[](void* block, std::size_t /*size*/) noexcept {
  operator delete[](block);
}

[[gnu::noinline]] void operator delete(void* block, const std::nothrow_t& /*tag*/) noexcept {
  operator delete(block);
}

[[gnu::noinline]] void operator delete[](void* block, const std::nothrow_t& /*tag*/) noexcept {
  operator delete[](block);
}
