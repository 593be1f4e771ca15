#pragma once

#include <string>
#include <vector>

namespace gradekit {

/// The barriers that this machine offers, and what they are to keep closed. Plain data, so that it
/// can be handed to the judge.
struct Confinement {
  int landlock = 0;  ///< The kernel's ABI version, or 0 for none
  bool seccomp = false;
  bool separate_user = false;
  bool hides_folders = false;  ///< Root without Landlock covers private folders with empty mounts
  std::vector<std::string> private_paths;
};

/// Asks the kernel. `private_paths` are the files and folders that no submission may read.
Confinement detect_confinement(const std::vector<std::string>& private_paths);

/// Such as {"landlock 7", "seccomp", "separate user", "limits"}.
std::vector<std::string> barrier_names(const Confinement& confinement);

/// Why it is not safe to run other people's code here, with the remedy. Empty if it is safe.
std::string confinement_weakness(const Confinement& confinement);

}  // namespace gradekit
