#include "harness/tests/support/shell.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "harness/util/text.hpp"

namespace gradekit {

fs::path build_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

fs::path source_folder() {
  return fs::read_symlink(build_folder() / "share/gradekit/cases").parent_path();
}

ShellResult shell(const std::string& command, const fs::path& folder) {
  const TempFolder streams;
  const fs::path out = streams.path() / "out";
  const fs::path err = streams.path() / "err";
  const int status = std::system(fmt::format("cd {} && ( {}\n) </dev/null >{} 2>{}", quote(folder),
                                             command, quote(out), quote(err))
                                     .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out),
          read_file(err)};
}

std::string quote(const std::string& word) {
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

}  // namespace gradekit
