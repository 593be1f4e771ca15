// The program that a handout carries: gradekit with only the check command, linked statically.

#include <iconv.h>

#include <cerrno>

#include "grading/cli/commands.hpp"

// For libarchive, a static program's iconv would load modules of the host's C library, which need
// not match ours. Without it, libarchive converts Unicode names by itself.
extern "C" iconv_t __wrap_iconv_open(const char* /*to*/, const char* /*from*/) {
  errno = EINVAL;
  return reinterpret_cast<iconv_t>(-1);
}

int main(int argc, char** argv) {
  return gradekit::run_command_line(argc, argv, {gradekit::check_command()});
}
