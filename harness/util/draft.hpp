#pragma once

#include <csignal>
#include <string>
#include <vector>

#include "harness/util/fd.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// A file or folder that is written aside and then takes its target's place, so that the target is
/// the old one or the new one, whole. While a Draft lives, Ctrl-C and a plain `kill` wait. What a
/// harder kill leaves aside, the next Draft of that target removes.
class Draft {
public:
  /// It lies in the folder `place`, which must be on the target's file system. By default that is
  /// the folder that holds the target, if it will do, and else the target itself.
  explicit Draft(const fs::path& target, const fs::path& place = {});
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Where to write. Nothing is there yet.
  const fs::path& path() const { return m_path; }

  void replace() const;
  /// For a folder that may hold other things too, or be someone's current folder. Each of `paths`
  /// moves in, in this order, or is removed from the target if the draft lacks it.
  void move_in(const std::vector<std::string>& paths) const;

  static bool is_one(const fs::path& path);

private:
  fs::path m_target;
  fs::path m_path;
  Fd m_lock;
  std::vector<std::pair<int, sighandler_t>> m_handlers;
};

/// Through a Draft. A device or a pipe is simply written to.
void replace_file(const fs::path& path, std::string_view bytes);

}  // namespace gradekit
