#pragma once

#include <sys/resource.h>

#include <string>
#include <vector>

#include "harness/sandbox/launcher.hpp"

namespace gradekit {

/// The kernel's limits for one launch. None is inherited from the shell that started gradekit, as
/// a grade would then depend on that shell.
class ResourceLimits {
public:
  /// Throws, naming the `ulimit`, if a hard limit is lower than the launch needs.
  ResourceLimits(const Confinement& confinement, const Launch& what);

  /// For a forked child: it allocates nothing.
  bool enforce() const;

private:
  struct Setting {
    decltype(RLIMIT_CPU) resource;
    rlimit value;
  };
  std::vector<Setting> m_settings;
};

/// Such as "address space (ulimit -v)": soft limits of this shell that submissions are freed from.
std::vector<std::string> lifted_limits();

}  // namespace gradekit
