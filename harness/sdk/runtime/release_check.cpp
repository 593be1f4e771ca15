// Linked into every program, for leaks = "all". LeakSanitizer is then told to start from no global
// variable, and this gives it back all but those that AddressSanitizer guards: the student's, the
// course's and the tests'. So the libraries' own buffers are still no leak.

#ifndef GRADEKIT_STATIC_PROGRAM

#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "harness/model/probe.hpp"
#include "harness/model/protocol.hpp"

extern "C" {
[[gnu::weak]] void __lsan_register_root_region(const void* start, std::size_t size);
[[gnu::weak]] void* __asan_region_is_poisoned(void* start, std::size_t size);
[[gnu::weak]] int __asan_address_is_poisoned(const volatile void* address);
[[gnu::weak]] const char* __asan_locate_address(void* address, char* name, std::size_t name_size,
                                                void** start, std::size_t* size);
}

namespace {

long examined_process = 0;
unsigned long long inherited_files = 0;

// System calls, as a student may have functions with the usual names.
bool is_open_file(int fd) {
  struct stat status {};
  return syscall(SYS_fstat, fd, &status) == 0 &&
         (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

void add_root(const char* start, const char* end) {
  if (start < end) {
    __lsan_register_root_region(start, static_cast<std::size_t>(end - start));
  }
}

// Each guarded variable starts a block of 32 bytes, and is followed by a poisoned gap. Asked about
// an address less than two blocks before a variable, the sanitizer may name that one. The start of
// a variable's last block is so near only if that is its one block.
void add_roots_between_variables(char* at, char* end) {
  while (auto* gap = static_cast<char*>(
             __asan_region_is_poisoned(at, static_cast<std::size_t>(end - at)))) {
    void* variable = nullptr;
    std::size_t size = 0;
    char* last_block = gap - 1 - reinterpret_cast<std::uintptr_t>(gap - 1) % 32;
    __asan_locate_address(last_block, nullptr, 0, &variable, &size);
    add_root(
        at, static_cast<char*>(variable) + size == gap ? static_cast<char*>(variable) : last_block);
    for (at = gap; at < end && __asan_address_is_poisoned(at) != 0; ++at) {
    }
  }
  add_root(at, end);
}

// The program is the one module with no name.
template <bool of_program>
int add_roots(dl_phdr_info* module, std::size_t /*size*/, void* /*data*/) {
  for (int i = 0; i < module->dlpi_phnum && (*module->dlpi_name == 0) == of_program; ++i) {
    const auto& segment = module->dlpi_phdr[i];
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
      auto* start = reinterpret_cast<char*>(module->dlpi_addr + segment.p_vaddr);
      add_roots_between_variables(start, start + segment.p_memsz);
    }
  }
  return 0;
}

// The guards are taken down before the end, so the program's variables are found now.
[[gnu::constructor(101)]] void note_beginning() {
  if (__lsan_register_root_region == nullptr ||
      std::getenv(gradekit::protocol::release_variable) == nullptr) {
    return;
  }
  examined_process = syscall(SYS_getpid);
  dl_iterate_phdr(add_roots<true>, nullptr);
  for (int fd = 0; fd < gradekit::probe::request_fd; ++fd) {
    inherited_files |= fd <= STDERR_FILENO || is_open_file(fd) ? 1ULL << fd : 0;
  }
}

// After the student's destructors, and before LeakSanitizer's search.
[[gnu::destructor(101)]] void examine_end() {
  if (examined_process == 0 || examined_process != syscall(SYS_getpid)) {
    return;
  }
  dl_iterate_phdr(add_roots<false>, nullptr);
  for (int fd = 0; fd < gradekit::probe::request_fd; ++fd) {
    if ((inherited_files >> fd & 1) != 0 || !is_open_file(fd)) {
      continue;
    }
    char link[32];
    char path[4096] = "";
    std::snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    syscall(SYS_readlinkat, AT_FDCWD, link, path, sizeof path - 1);
    const char* last = __builtin_strrchr(path, '/');
    std::fprintf(stderr, "\n%s%s\n", gradekit::protocol::open_file_marker,
                 last == nullptr ? path : last + 1);
    std::abort();
  }
}

}  // namespace

// A child need not free its copy of its parent's memory.
extern "C" int __lsan_is_turned_off() {
  return examined_process != 0 && examined_process != syscall(SYS_getpid) ? 1 : 0;
}

#endif
