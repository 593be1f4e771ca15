#pragma once

#include <sys/types.h>

#include "harness/util/fd.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// A small process that outlives this one, however that ends, just long enough to kill the
/// process groups that are left and to remove the temporary folder.
class Janitor {
public:
  static const Janitor& get();

  /// Others may pass through it, but not list it.
  const fs::path& folder() const { return m_folder.path(); }

  /// Neither allocates, so a forked child can announce itself before it runs anything.
  void watch(pid_t group) const;
  void forget(pid_t group) const;

private:
  class HeldSignals;

  explicit Janitor(const HeldSignals& held);
  ~Janitor();

  TempFolder m_folder;
  Fd m_orders;
  pid_t m_process = 0;
};

/// Closes every descriptor from `first` up. It allocates nothing.
void close_descriptors_from(int first);

}  // namespace gradekit
