#include "harness/sandbox/folder_setup.hpp"

#include <unistd.h>

#include <algorithm>

#include "harness/sandbox/student_launch.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

void lay_out_folder(const Workspace& workspace, const FolderSetup& setup) {
  for (const fs::path folder : setup.folders) {
    fs::path path = workspace.path();
    for (const fs::path& part : folder) {
      make_folders(path /= part);
      if (const auto user = workspace.user(); user && lchown(path.c_str(), *user, *user) != 0) {
        throw_system_error("cannot give " + path.string() + " to a separate user");
      }
    }
  }
  for (const std::string& name : setup.executables) {
    make_executable(workspace.path() / name);
  }
}

void run_setup_command(const Confinement& confinement, const Workspace& workspace,
                       const std::string& command, const Limits& limits) {
  constexpr int least_processes = 64;
  Limits roomy = limits;
  roomy.processes = std::max(roomy.processes, least_processes);
  Launch launch = student_launch({.path = "/bin/sh"}, roomy);
  // Another submission could read a command line, and the check may be hidden.
  launch.argv = {"sh", "-ec", R"(eval "$GRADEKIT_COMMAND")"};
  launch.environment.push_back("GRADEKIT_COMMAND=" + command);
  launch.readable.insert(launch.readable.end(), {workspace.path(), "/dev/zero"});
  launch.is_instructors = true;
  Allowance allowance = student_allowance(roomy, limits.check_cpu_seconds);
  allowance.file_bytes += workspace.size();
  Process process(confinement, workspace, launch);
  const Stop stop = process.wait(allowance);
  if (stop != Stop::ended) {
    throw Error("a run's 'setup' {}", limit_fault(stop, allowance, process).what());
  }
  if (process.ending().exit_code != 0 || process.ending().signal != 0) {
    throw Error("a run's 'setup' failed: {}", abridge(trim(process.errors()), 300));
  }
}

}  // namespace gradekit
