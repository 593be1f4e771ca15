#include "harness/toolchain/tool_runner.hpp"

#include <cmath>
#include <csignal>
#include <cstring>

#include "harness/installation/installation.hpp"
#include "harness/sandbox/janitor.hpp"
#include "harness/sandbox/process.hpp"
#include "harness/toolchain/diagnostics.hpp"
#include "harness/toolchain/toolchain.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Room for the largest precompiled header.
constexpr int largest_product_mb = 256;
// With less free space than this, no failure of a tool is taken for the student's.
constexpr int least_room_mb = 16;
// A compiler that is blocked uses no CPU time. This is far beyond what load could explain.
constexpr int wall_seconds_per_cpu_second = 15;

FileSet toolkit_files() {
  FileSet files;
  for (const auto& [name, text] : resources_in("harness/include")) {
    files["include/" + name] = text;
  }
  for (const auto& [name, text] : resources_in("harness/sdk/runtime")) {
    files["harness/sdk/runtime/" + name] = text;
  }
  for (const char* name : {"harness/model/protocol.hpp", "harness/model/probe.hpp"}) {
    files[name] = resource(name);
  }
  return files;
}

struct MachineFault {
  std::string_view sign;
  std::string_view cause;
};

constexpr MachineFault machine_faults[] = {
    {"No space left on device", "the disk is full; free some space, or set TMPDIR"},
    {"Disk quota exceeded", "your disk quota is used up; free some space, or set TMPDIR"},
    {"Resource temporarily unavailable",
     "it could not start a process; raise the limit on processes (ulimit -u), or run fewer jobs"},
    {"Too many open files", "it could not open a file; raise the limit on them (ulimit -n)"},
    {"Killed signal terminated", "it was killed, probably for lack of memory; run fewer jobs"},
    {"signal 9 [Killed]", "it was killed, probably for lack of memory; run fewer jobs"},
    {"unable to execute command: Killed", "it was killed, probably for lack of memory"},
    {"Terminated signal terminated", "something ended it"},
    {"Bus error", "the disk is full or failing"},
    {"Input/output error", "the disk is failing"},
    {"cannot execute", "a part of it is missing, or may not be run"},
    {"error while loading shared libraries", "it could not be loaded"},
};

// A student can have any words quoted in a log, but only after the place of their own line.
bool is_tools_own(const std::string& line) {
  const bool quotes_student = line.starts_with(' ') || leading_location(line);
  return !quotes_student || contains(line, ": fatal error: error writing to ") ||
         contains(line, ": fatal error: error closing ");
}

void throw_if_machine_failed(const fs::path& tool, const std::string& log, const Ending& ending) {
  const std::string name = tool.filename();
  for (const std::string& line : split_lines(log)) {
    for (const auto& [sign, cause] : machine_faults) {
      if (contains(line, sign) && is_tools_own(line)) {
        throw Error("{} failed because {}.\nIt said: {}", name, cause, abridge(line, 300));
      }
    }
    // What follows an error in the student's code may be theirs, whatever it looks like.
    if (contains(line, ": error: ") && leading_location(line)) {
      return;
    }
  }
  if (ending.signal == SIGKILL || ending.signal == SIGTERM || ending.signal == SIGBUS) {
    throw Error("{} was ended from outside ({})", name, strsignal(ending.signal));
  }
}

}  // namespace

const fs::path& toolkit_folder() {
  static const fs::path folder = [] {
    fs::path path = Janitor::get().folder() / fs::path(toolkit_path).filename();
    write_folder(path, toolkit_files());
    // A separate user must be able to read it, whatever our umask is.
    make_executable(path);
    for (const auto& entry : fs::recursive_directory_iterator(path)) {
      make_executable(entry.path());
    }
    return path;
  }();
  return folder;
}

const std::string& toolkit_digest() {
  static const std::string digest = digest_of(toolkit_files());
  return digest;
}

ToolRunner::ToolRunner(Confinement confinement, const Limits& limits, Launch::Role role)
    : m_confinement(std::move(confinement)), m_limits(limits), m_role(role) {}

ToolResult ToolRunner::run(const fs::path& tool, const Arguments& arguments,
                           const FileSet& files) const {
  Launch launch = tool_launch(tool, arguments, m_role);
  launch.readable = installation_paths(m_confinement, tool);
  launch.readable.push_back(toolkit_folder());
  launch.cpu_seconds = static_cast<int>(std::ceil(m_limits.compile_seconds));
  launch.address_space_mb = m_limits.compile_memory_mb;
  launch.file_mb = largest_product_mb;
  launch.tasks = m_role == Launch::Role::trusted ? 0 : 64;
  Allowance allowance;
  allowance.wall_seconds = wall_seconds_per_cpu_second * m_limits.compile_seconds;
  allowance.output_bytes = static_cast<std::size_t>(m_limits.diagnostics_kb) << 10;

  const Workspace workspace(m_confinement, files);
  Process process(m_confinement, workspace, launch);
  const Stop stop = process.wait(allowance);
  ToolResult result;
  result.log = std::move(process.errors());
  result.succeeded =
      stop == Stop::ended && process.ending().exit_code == 0 && process.ending().signal == 0;
  result.product = std::move(process.output());
  if (result.succeeded) {
    result.product = workspace.read(product_name).value_or(result.product);
    result.dependencies = workspace.read(dependencies_name).value_or("");
  } else if (stop == Stop::output) {
    result.broken_limit =
        fmt::format("printed more than {} KB of diagnostics", m_limits.diagnostics_kb);
  } else {
    throw_if_machine_failed(tool, result.log, process.ending());
    workspace.require_room(least_room_mb);
    result.broken_limit =
        broken_limit(process.ending().signal == SIGXCPU ? "CPU time limit exceeded" : result.log);
  }
  return result;
}

std::string ToolRunner::broken_limit(const std::string& log) const {
  if (contains(log, "CPU time limit exceeded")) {
    return fmt::format("used more than {} s of CPU time", format_points(m_limits.compile_seconds));
  }
  if (contains(log, "out of memory") || contains(log, "memory exhausted") ||
      contains(log, "Cannot allocate memory")) {
    return fmt::format("used more than {} MB of memory", m_limits.compile_memory_mb);
  }
  if (contains(log, "File size limit exceeded") || contains(log, "File too large")) {
    return fmt::format("made more than {} MB of code and data (is an array enormous?)",
                       largest_product_mb);
  }
  return "";
}

}  // namespace gradekit
