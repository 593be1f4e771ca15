#include "harness/sandbox/procfs.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>

#include "harness/util/error.hpp"
#include "harness/util/files.hpp"

namespace gradekit::procfs {

long field(const std::string& text, std::string_view name) {
  const auto at = text.find(name);
  return at == std::string::npos ? 0 : std::atol(text.c_str() + at + name.size());
}

std::string read_entry(pid_t process, const std::string& name) {
  auto text = try_read_file(fmt::format("/proc/{}/{}", process, name));
  if (!text && (errno == EMFILE || errno == ENFILE || errno == ENOMEM)) {
    throw_system_error("cannot read what a program has used");
  }
  return std::move(text).value_or("");
}

std::vector<pid_t> ids_in(const std::string& folder) {
  std::vector<pid_t> ids;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (const pid_t id = std::atoi(entry->path().filename().c_str()); id > 0) {
      ids.push_back(id);
    }
  }
  return ids;
}

}  // namespace gradekit::procfs
