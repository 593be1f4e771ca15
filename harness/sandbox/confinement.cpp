#include "harness/sandbox/confinement.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <functional>
#include <set>

#include "harness/sandbox/landlock.hpp"
#include "harness/sandbox/syscall_filter.hpp"
#include "harness/sandbox/user.hpp"
#include "harness/util/error.hpp"
#include "harness/util/files.hpp"

namespace gradekit {
namespace {

using Paths = std::set<fs::path>;

// A barrier cannot be taken back, so it is tried in a child.
bool works_in_child(const std::function<bool()>& attempt) {
  const pid_t child = fork();
  if (child == 0) {
    _exit(attempt() ? 0 : 1);
  }
  if (child < 0) {
    throw_system_error("cannot start a process (is 'ulimit -u' too low?)");
  }
  int status = 1;
  return waitpid(child, &status, 0) == child && status == 0;
}

Paths toolchain_paths(const fs::path& prefix) {
  std::vector<fs::path> wanted = {"/etc/ld.so.cache", "/etc/localtime", "/dev/urandom",
                                  "/dev/random", "/sys/devices/system/cpu"};
  for (const fs::path& top : {fs::path("/"), fs::path("/usr"), fs::path("/usr/local"), prefix}) {
    for (const char* folder : {"bin", "lib", "lib64", "libexec", "include"}) {
      wanted.push_back(top / folder);
    }
  }
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(prefix, error)) {
    // A target's own folder, such as x86_64-conda-linux-gnu.
    if (entry.path().filename().string().ends_with("-linux-gnu")) {
      wanted.push_back(entry.path());
    }
  }
  Paths paths;
  for (const fs::path& path : wanted) {
    if (const fs::path real = fs::canonical(path, error); !error) {
      paths.insert(real);
    }
  }
  return paths;
}

// Landlock can only allow, so a folder with something private inside is allowed piece by piece.
void allow_around(const fs::path& path, const Paths& closed, std::vector<std::string>& allowed) {
  if (closed.contains(path)) {
    return;
  }
  if (std::ranges::none_of(closed, [&](const fs::path& inner) { return is_within(inner, path); })) {
    allowed.push_back(path);
    return;
  }
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(path, error)) {
    if (!entry.is_symlink(error)) {
      allow_around(entry.path(), closed, allowed);
    }
  }
}

bool open_to_others(const fs::path& path) {
  std::error_code error;
  const auto allows = [&](const fs::path& step, fs::perms wanted) {
    return (fs::status(step, error).permissions() & wanted) != fs::perms::none && !error;
  };
  for (fs::path above = path.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (!allows(above, fs::perms::others_exec)) {
      return false;
    }
  }
  return allows(path,
                fs::is_directory(path, error) ? fs::perms::others_exec : fs::perms::others_read);
}

void close_without_landlock(const Paths& closed, Confinement& confinement) {
  const fs::path temp = fs::weakly_canonical(fs::temp_directory_path());
  std::vector<std::string> coverable;
  for (const fs::path& path : closed) {
    if (open_to_others(path)) {
      (is_within(temp, path) ? confinement.exposed_paths : coverable).push_back(path);
    }
  }
  auto& list = works_in_child([&] { return cover_paths(coverable); }) ? confinement.covered_paths
                                                                      : confinement.exposed_paths;
  list.insert(list.end(), coverable.begin(), coverable.end());
}

}  // namespace

Confinement detect_confinement(const std::vector<std::string>& private_paths,
                               const std::string& toolchain_prefix) {
  Confinement confinement;
  confinement.landlock = landlock_version();
  const SyscallFilter filter({});
  confinement.seccomp = works_in_child([&] { return forbid_new_privileges() && filter.enforce(); });
  confinement.separate_user =
      geteuid() == 0 && works_in_child([] { return become_user(BorrowedUser::first_id); });

  Paths closed;
  for (const std::string& path : private_paths) {
    std::error_code error;
    if (!path.empty()) {
      closed.insert(fs::weakly_canonical(fs::absolute(path), error));
    }
  }
  confinement.private_paths.assign(closed.begin(), closed.end());
  for (const fs::path& path : toolchain_paths(toolchain_prefix)) {
    allow_around(path, closed, confinement.readable_paths);
  }
  if (confinement.landlock == 0 && confinement.separate_user) {
    close_without_landlock(closed, confinement);
  }
  return confinement;
}

std::vector<std::string> installation_paths(const Confinement& confinement,
                                            const std::string& tool) {
  std::error_code error;
  const fs::path folder = fs::canonical(tool, error).parent_path();
  std::vector<std::string> allowed;
  if (folder.filename() == "bin" &&
      std::ranges::count(confinement.readable_paths, folder.string()) == 0) {
    const Paths closed(confinement.private_paths.begin(), confinement.private_paths.end());
    for (const fs::path& path : toolchain_paths(folder.parent_path())) {
      if (std::ranges::none_of(closed, [&](auto& outer) { return is_within(path, outer); })) {
        allow_around(path, closed, allowed);
      }
    }
  }
  return allowed;
}

std::vector<std::string> barrier_names(const Confinement& confinement) {
  std::vector<std::string> names;
  if (confinement.landlock > 0) {
    names.push_back(fmt::format("landlock {}", confinement.landlock));
  }
  if (confinement.seccomp) {
    names.emplace_back("seccomp");
  }
  if (confinement.separate_user) {
    names.emplace_back("separate user");
  }
  names.emplace_back("limits");
  return names;
}

std::string confinement_weakness(const Confinement& confinement) {
  if (confinement.landlock == 0 && !confinement.separate_user) {
    return "this machine has no file barrier, so a submission could read and change your files. "
           "Use Linux 5.13 or later with Landlock enabled, or run as root so that submissions get "
           "a user id of their own";
  }
  if (!confinement.seccomp) {
    return "this machine does not allow a seccomp filter, so a submission could use the network. "
           "Use a kernel with CONFIG_SECCOMP_FILTER, or a container that permits it";
  }
  if (!confinement.exposed_paths.empty()) {
    return fmt::format(
        "this machine has no Landlock, and {0} is open to every user, so a submission could read "
        "it. Close it with: chmod o-rwx '{0}'",
        confinement.exposed_paths.front());
  }
  return "";
}

}  // namespace gradekit
