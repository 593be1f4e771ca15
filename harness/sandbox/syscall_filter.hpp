#pragma once

#include <linux/filter.h>

#include <compare>
#include <vector>

namespace gradekit {

struct FilterOptions {
  bool may_fork = false;
  bool may_signal = false;    ///< Only where another barrier keeps signals among its own processes
  bool may_truncate = false;  ///< Only where another barrier keeps that to its own files
  bool checks_leaks = false;  ///< LeakSanitizer stops the program with a helper task and ptrace
  bool may_link = false;      ///< Hard links. Only where another barrier decides to what
  bool may_change_modes = false;  ///< And times. Only for a user who owns no other files
  bool is_compiler = false;

  auto operator<=>(const FilterOptions&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// A seccomp deny-list. A denied call fails with an error, so that a harmless `system("clear")`
/// costs nothing.
class SyscallFilter {
public:
  explicit SyscallFilter(const FilterOptions& options);

  /// For a forked child: it allocates nothing. Needs forbid_new_privileges() first.
  bool enforce() const;

private:
  mutable std::vector<sock_filter> m_program;
};

bool forbid_new_privileges();

}  // namespace gradekit
