// Preloaded, it makes the kernel seem to have only the first version of Landlock.

#include <dlfcn.h>
#include <sys/syscall.h>

namespace {

using Call = long (*)(long, long, long, long, long, long, long);

// Looked up at once, as a child of vfork could not.
const auto usual_call = reinterpret_cast<Call>(dlsym(RTLD_NEXT, "syscall"));

}  // namespace

extern "C" long syscall(long number, long a, long b, long c, long d, long e, long f) {
  const bool asks_version = number == SYS_landlock_create_ruleset && static_cast<int>(c) == 1;
  return asks_version ? 1 : usual_call(number, a, b, c, d, e, f);
}
