// Loaded into every process of a command, so that its scripts, its tools and the student's programs
// all see one /tmp, and can change modes and times within the workspace.

#include <cstdlib>

#include "harness/sandbox/assets/shared_memory.cpp"  // NOLINT(bugprone-suspicious-include)
#include "harness/sandbox/assets/shared_places.cpp"  // NOLINT(bugprone-suspicious-include)

namespace {

// Each process starts wherever its script has gone.
[[gnu::constructor(102)]] void share_home() {
  if (const char* workspace = std::getenv("GRADEKIT_WORKSPACE")) {
    std::snprintf(home, sizeof home, "%s", workspace);
  }
}

}  // namespace

REDIRECT(execv, 0, reads_name)
REDIRECT(execve, 0, reads_name)
REDIRECT(execvp, 0, reads_name)

// As mv calls it. Told that it is absent, mv takes renameat.
extern "C" int renameat2(int /*base*/, const char* /*name*/, int /*new_base*/,
                         const char* /*new_name*/, unsigned /*flags*/) noexcept {
  errno = ENOSYS;
  return -1;
}
