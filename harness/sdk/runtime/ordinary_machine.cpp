// Linked into every program, so that what works on an ordinary machine works when confined too, and
// works the same way each time. They are weak: a student's own of that name comes first.

#ifndef GRADEKIT_STATIC_PROGRAM

#include <dlfcn.h>
#include <locale.h>  // NOLINT(modernize-deprecated-headers)
#include <strings.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "harness/model/probe.hpp"

namespace {

template <class Function>
Function* usual(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool names_utf8(const char* locale) {
  const char* dot = locale == nullptr ? nullptr : std::strrchr(locale, '.');
  return dot != nullptr && (strcasecmp(dot, ".UTF-8") == 0 || strcasecmp(dot, ".utf8") == 0);
}

// SplitMix64, started from the number that the grader gives this run.
unsigned long long draw() {
  static const char* const given = std::getenv(gradekit::probe::chance_variable);
  static unsigned long long state = given == nullptr ? 0 : std::strtoull(given, nullptr, 16);
  unsigned long long value = __atomic_add_fetch(&state, 0x9e3779b97f4a7c15, __ATOMIC_RELAXED);
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

// Addresses are not randomised here, so the heap would start right after the variables, and running
// far past a global array would not crash. This comes before any library allocates.
void put_gap_before_heap() {
  constexpr long gap = 1 << 20;
  constexpr long page = 1 << 12;
  if (const auto start = reinterpret_cast<long>(sbrk(gap + 2 * page)); start != -1) {
    syscall(SYS_mprotect, (start + page - 1) / page * page, gap, PROT_NONE);
  }
}

[[gnu::used, gnu::section(".preinit_array")]] void (*first_of_all)() = put_gap_before_heap;

// A seed from the clock would give one submission another grade every second.
template <class Seed>
Seed steadied(Seed seed) {
  static const auto steady_seed = static_cast<unsigned>(draw());
  const bool is_the_time =
      static_cast<unsigned>(std::time(nullptr)) - static_cast<unsigned>(seed) < 60;
  return is_the_time ? steady_seed : seed;
}

}  // namespace

// The C library's temporary files insist on /tmp, which is closed.
extern "C" [[gnu::weak]] std::FILE* tmpfile() {
  char name[] = "tmpfile-XXXXXX";
  const int file = mkstemp(name);
  return file < 0 || unlink(name) != 0 ? nullptr : fdopen(file, "w+");
}

extern "C" [[gnu::weak]] std::FILE* tmpfile64() {
  return tmpfile();
}

extern "C" [[gnu::weak]] char* tmpnam(char name[L_tmpnam]) noexcept {
  static char shared[L_tmpnam];
  name = name == nullptr ? shared : name;
  std::snprintf(name, L_tmpnam, "./tmp-%08x", static_cast<unsigned>(draw()));
  return name;
}

// Which locales are installed differs between machines. C.UTF-8 stands in for one that is not.
extern "C" [[gnu::weak]] char* setlocale(int category, const char* locale) noexcept {
  static auto* const set = usual<char*(int, const char*)>("setlocale");
  char* name = set(category, locale);
  return name == nullptr && names_utf8(locale) ? set(category, "C.UTF-8") : name;
}

// What std::locale calls.
extern "C" [[gnu::weak]] locale_t __newlocale(int mask, const char* locale, locale_t base) {
  locale_t made = newlocale(mask, locale, base);
  return made == nullptr && names_utf8(locale) ? newlocale(mask, "C.UTF-8", base) : made;
}

extern "C" [[gnu::weak]] void srand(unsigned seed) noexcept {
  static auto* const set_seed = usual<void(unsigned)>("srand");
  set_seed(steadied(seed));
}

extern "C" [[gnu::weak]] void srandom(unsigned seed) noexcept {
  static auto* const set_seed = usual<void(unsigned)>("srandom");
  set_seed(steadied(seed));
}

extern "C" [[gnu::weak]] void srand48(long seedval) noexcept {
  static auto* const set_seed = usual<void(long)>("srand48");
  set_seed(steadied(seedval));
}

#if _GLIBCXX_RELEASE < 12
// This library prints a failed assertion to standard output, where the abort would lose it.
extern "C" [[gnu::weak]] void abort() noexcept {
  fflush_unlocked(stdout);
  usual<void()>("abort")();
  __builtin_trap();
}
#endif

// Stands for std::random_device::_M_getval. If it were weak, a static library's would win.
extern "C" unsigned _ZNSt13random_device9_M_getvalEv() {
  return static_cast<unsigned>(draw());
}

#endif
