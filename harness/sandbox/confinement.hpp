#pragma once

#include <string>
#include <vector>

namespace gradekit {

/// The barriers that this machine offers, and what they keep open and closed. Plain data, so that
/// it can be handed to the judge.
struct Confinement {
  int landlock = 0;  ///< The kernel's ABI version, or 0 for none
  bool seccomp = false;
  bool separate_user = false;
  std::vector<std::string> readable_paths;  ///< The toolchain and its libraries
  /// Root without Landlock covers these private paths with empty mounts.
  std::vector<std::string> covered_paths;
  /// Private paths that nothing closes to a separate user.
  std::vector<std::string> exposed_paths;
  std::vector<std::string> private_paths;  ///< All of them, without links
  /// A library to load into a program and all that it starts. They then share one /tmp, and have
  /// process groups.
  std::string preload;
};

/// Asks the kernel. `private_paths` are the files and folders that no submission may read, and
/// `toolchain_prefix` is the folder above the compiler's bin/.
Confinement detect_confinement(const std::vector<std::string>& private_paths,
                               const std::string& toolchain_prefix = "/usr");

/// What a tool may read of its own installation, which is the folder above its bin/.
std::vector<std::string> installation_paths(const Confinement& confinement,
                                            const std::string& tool);

/// The barriers in force, such as {"landlock 7", "seccomp", "separate user", "limits"}.
std::vector<std::string> barrier_names(const Confinement& confinement);

/// Why it is not safe to run other people's code here, with the remedy. Empty if it is safe.
std::string confinement_weakness(const Confinement& confinement);

}  // namespace gradekit
