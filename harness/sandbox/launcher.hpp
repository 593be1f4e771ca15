#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

#include "harness/sandbox/confinement.hpp"
#include "harness/sandbox/workspace.hpp"

namespace gradekit {

/// What to start. Zero means no limit.
struct Launch {
  enum class Role {
    trusted,   ///< No barriers: the judge, and tools that read only the instructor's files
    compiler,  ///< Any tool that reads a student's files
    program,   ///< A student's code
  };

  Role role = Role::program;
  std::string executable;
  std::vector<std::string> argv;
  std::vector<std::string> environment;  ///< All of it
  std::vector<std::string> readable;     ///< Beyond the toolchain and the workspace
  std::string coverage_log;              ///< See Executable. Empty for other builds
  bool may_fork = false;
  bool reads_all_of_proc = false;   ///< For sanitizers in children, whose entries have no name yet
  bool waits_for_children = false;  ///< It has ended only once they have, or are all asleep
  bool checks_leaks = false;
  bool has_channel = false;
  bool is_instructors = false;  ///< No student's code runs in it, so it may change modes and times

  int cpu_seconds = 0;  ///< For each process; the kernel's own backstop
  int address_space_mb = 0;
  int stack_mb = 0;
  int file_mb = 0;
  int tasks = 0;  ///< Twice as many as it may need
};

/// The child's descriptors 0 to 3, and those of model/probe.hpp for answers and for requests. The
/// last three may be -1.
using Descriptors = std::array<int, 6>;

/// The one place that starts a process: in a session of its own, in the workspace, behind every
/// barrier that there is, and to be killed if the calling thread dies. Throws if any step fails.
pid_t launch(const Confinement& confinement, const Workspace& workspace, const Launch& what,
             const Descriptors& descriptors);

}  // namespace gradekit
