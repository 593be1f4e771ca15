#include "harness/compile/tool_runner.hpp"

#include <cmath>
#include <csignal>

#include "harness/compile/toolchain.hpp"
#include "harness/installation/installation.hpp"
#include "harness/sandbox/janitor.hpp"
#include "harness/sandbox/process.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Room for the largest precompiled header.
constexpr int largest_product_mb = 256;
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
  files["harness/model/protocol.hpp"] = resource("harness/model/protocol.hpp");
  return files;
}

// A student can make a log say anything, so its word is checked, or taken only from its start.
void throw_if_machine_failed(const std::string& log, const fs::path& folder) {
  std::error_code error;
  if (contains(log, "No space left on device") &&
      fs::space(folder, error).available < (std::uintmax_t{largest_product_mb} << 20)) {
    throw Error("the disk that holds {} is full; free some space, or set TMPDIR",
                fs::temp_directory_path().string());
  }
  const std::string first_line = log.substr(0, log.find('\n'));
  if (first_line.ends_with("fatal error: Killed signal terminated program cc1plus")) {
    throw Error("the system killed the compiler, probably for lack of memory; run fewer jobs");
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
  launch.readable = {toolkit_folder()};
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
  if (result.succeeded) {
    result.product = workspace.read(product_name).value_or(process.output());
  } else if (stop == Stop::output) {
    result.broken_limit =
        fmt::format("printed more than {} KB of diagnostics", m_limits.diagnostics_kb);
  } else if (stop == Stop::idle) {
    result.broken_limit = fmt::format("took more than {} s", format_points(allowance.wall_seconds));
  } else {
    throw_if_machine_failed(result.log, workspace.path());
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
