// A command runs as a student's program does, but that it may start the tools of a build and what
// they make. Its workspace holds the copy of the submission, a temporary folder, and the folder to
// which the sanitizers report.
//
// The command and the student's build are one user, who can write the course's files. So these are
// compared afterwards, which gives the same verdict whichever barriers a machine has.

#include "harness/workbench/command_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/results/result_format.hpp"
#include "harness/sandbox/folder_setup.hpp"
#include "harness/sandbox/student_launch.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/toolchain/diagnostics.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/command_reports.hpp"
#include "harness/workbench/command_tools.hpp"

namespace gradekit {
namespace {

const std::string copy_folder = "submission/";
constexpr int room_for_builds_mb = 256;
constexpr int processes_of_builds = 256;

bool displaces(const fs::path& given, const fs::path& own) {
  // make would read a student's GNUmakefile in place of the course's Makefile.
  const bool are_makefiles = is_makefile_name(given.string()) && is_makefile_name(own.string()) &&
                             given.parent_path() == own.parent_path();
  return are_makefiles || is_within(own, given) || is_within(given, own);
}

// A folder that the course gives whole holds nothing else, but for the files that it asks for.
FileSet own_files_to_keep(FileSet files, const FileSet& given, const ShellCommand& command,
                          const BuildRules& rules) {
  const std::vector<std::string> taken = concatenate(names_of(given), command.products);
  std::erase_if(files, [&](const auto& file) {
    const std::string& path = file.first;
    const auto holds_it = [&](const std::string& folder) {
      return std::ranges::count(rules.files, path) == 0 && displaces(folder, path);
    };
    return std::ranges::any_of(taken, [&](auto& other) { return displaces(other, path); }) ||
           std::ranges::any_of(command.setup.folders, holds_it);
  });
  return files;
}

// Uploads, zips and Windows all lose a file's mode, and a grade must not depend on those.
bool can_be_run(const std::string& path, std::string_view bytes) {
  const std::string extension = extension_of(path);
  return bytes.starts_with("#!") || bytes.starts_with("\177ELF") || extension == ".sh" ||
         (extension.empty() && !is_makefile_name(path));
}

class Copy {
public:
  Copy(const BuildEnvironment& environment, const FileSet& files, const ShellCommand& command)
      : m_given(given_files(environment, command)),
        m_own(own_files_to_keep(files, m_given, command, environment.specification().build)),
        m_workspace(environment.confinement(), laid_out()),
        m_top(fs::canonical(m_workspace.path())) {
    FolderSetup setup{.folders = {"tmp", "reports", copy_folder}};
    for (const std::string& folder : command.setup.folders) {
      setup.folders.insert(copy_folder + folder);
    }
    for (const FileSet* part : {&m_given, &m_own}) {
      for (const auto& [path, bytes] : *part) {
        if (command.files.contains(path) ? command.setup.executables.contains(path)
                                         : can_be_run(path, bytes)) {
          setup.executables.insert(copy_folder + path);
        }
        // One time for all, so that make does the same whatever order they were written in.
        fs::last_write_time(folder() / path, m_time);
      }
    }
    lay_out_folder(m_workspace, setup);
  }

  const Workspace& workspace() const { return m_workspace; }
  const fs::path& top() const { return m_top; }
  fs::path folder() const { return m_top / copy_folder; }
  bool is_own(const std::string& path) const { return m_own.contains(path); }

  /// A build may leave a link to what it made, which counts if that lies in the workspace.
  std::optional<std::string> read_product(const std::string& name) const {
    std::error_code error;
    const fs::path target = fs::canonical(folder() / name, error);
    return !error && is_within(target, m_top) ? m_workspace.read(target.lexically_relative(m_top))
                                              : std::nullopt;
  }

  /// The files in one of its folders and below, by their path from the top.
  std::vector<std::string> list(const std::string& name) const {
    std::vector<std::string> paths;
    std::error_code error;
    if (fs::is_symlink(m_top / name, error)) {
      return paths;
    }
    constexpr auto options = fs::directory_options::skip_permission_denied;
    for (fs::recursive_directory_iterator entry(m_top / name, options, error), end;
         !error && entry != end; entry.increment(error)) {
      paths.push_back(entry->path().lexically_relative(m_top));
    }
    return paths;
  }

  std::vector<std::string> changed() const {
    std::vector<std::string> paths;
    for (const auto& [path, bytes] : m_given) {
      std::error_code error;
      if (fs::last_write_time(folder() / path, error) != m_time ||
          m_workspace.read(copy_folder + path) != bytes) {
        paths.push_back(path);
      }
    }
    return paths;
  }

  /// With paths as the student knows them, and so the same on every run.
  std::string localised(std::string_view text) const {
    const std::string top = m_top;
    std::string local(text);
    for (const auto& [path, name] : {std::pair{top + "/submission/", ""},
                                     {top + "/submission", "."},
                                     {top + "/./", ""},
                                     {top, ".."}}) {
      local = replace_all(local, path, name);
    }
    return local;
  }

private:
  static FileSet given_files(const BuildEnvironment& environment, const ShellCommand& command) {
    FileSet files = command.files;
    const FileSet& course = environment.specification().build.course;
    files.insert(course.begin(), course.end());
    return files;
  }

  FileSet laid_out() const {
    FileSet files;
    for (const FileSet* part : {&m_given, &m_own}) {
      for (const auto& [path, bytes] : *part) {
        files[copy_folder + path] = bytes;
      }
    }
    return files;
  }

  const FileSet m_given;
  const FileSet m_own;
  Workspace m_workspace;
  fs::path m_top;
  fs::file_time_type m_time = std::chrono::floor<std::chrono::minutes>(
      fs::file_time_type::clock::now() - std::chrono::hours(1));
};

Limits limits_of_commands(Limits limits) {
  limits.memory_mb = std::max(limits.memory_mb, limits.compile_memory_mb);
  limits.processes = std::max(limits.processes, processes_of_builds);
  limits.file_mb += room_for_builds_mb;
  return limits;
}

Launch shell_launch(const Copy& copy, const ShellCommand& command, const Limits& limits) {
  // The course's own build may look for leaks, whatever the assignment says.
  Launch launch = student_launch({.path = "/bin/sh", .checks_leaks = true}, limits);
  // Another submission could read a command line, and the check may be hidden.
  launch.argv = {"sh", "-c",
                 "cd " + copy_folder + R"( && eval "unset GRADEKIT_COMMAND; $GRADEKIT_COMMAND")"};
  set_variable(launch, "GRADEKIT_COMMAND", command.line);
  set_variable(launch, "HOME", copy.top() / "tmp");
  set_variable(launch, "TMPDIR", copy.top() / "tmp");
  set_variable(launch, "GRADEKIT_PROGRAM_SECONDS",
               format_points(std::ceil(limits.program_cpu_seconds)));
  if (command.prints_results) {
    set_variable(launch, "GRADEKIT_PRINTS_RESULTS", "1");
  }
  launch.readable.push_back(copy.top());
  return launch;
}

void read_what_is_left(const Copy& copy, const ShellCommand& command, const Limits& limits,
                       CommandRun& result) {
  constexpr std::size_t longest_report = 64 << 10;
  const FileFilter is_own = [&](const std::string& path) { return copy.is_own(path); };
  FileSet reports;
  for (const std::string& path : copy.list("reports")) {
    reports[fs::path(path).filename()] =
        copy.localised(copy.workspace().read(path).value_or("").substr(0, longest_report));
  }
  result.has_linked = reports.erase(CommandTools::linked_mark) > 0;
  result.crash = crash_in_reports(reports, is_own, limits);
  for (const std::string& path : command.products) {
    if (auto bytes = copy.read_product(path)) {
      result.run.files[path] = std::move(*bytes);
    }
  }
  for (const fs::path path : copy.list("submission")) {
    if (contains(path.filename().string() + '.', ".so.")) {
      result.shared_libraries.push_back(path.filename());
    }
  }
  result.changed = copy.changed();
  result.errors = read_diagnostics(without_colours(result.run.errors + result.run.output), is_own);
  std::erase_if(result.errors, [&](auto& error) { return !is_own(error.location.file); });
}

}  // namespace

CommandRun run_command(const BuildEnvironment& environment, const FileSet& files,
                       const ShellCommand& command) {
  const Specification& specification = environment.specification();
  const Limits limits = limits_of_commands(specification.limits);
  const Sanitizers sanitizers =
      environment.compiler().variant().instrumentation == Instrumentation::sanitized
          ? command.sanitizers.value_or(specification.build.sanitizers)
          : Sanitizers::none;
  const double seconds =
      command.seconds > 0 ? command.seconds : limits.compile_seconds + limits.check_cpu_seconds;

  const Copy copy(environment, files, command);
  const CommandTools tools(environment, sanitizers, copy.top() / "reports");
  Launch launch = shell_launch(copy, command, limits);
  tools.equip(launch);
  launch.cpu_seconds = static_cast<int>(std::ceil(seconds)) + 2;
  Allowance allowance = student_allowance(limits, seconds);
  allowance.file_bytes += copy.workspace().size();

  Process process(environment.confinement(), copy.workspace(), launch, command.input);
  Stop stop = process.wait(allowance);
  if (stop == Stop::ended && copy.workspace().exceeds(allowance.file_bytes)) {
    stop = Stop::files;
  }
  CommandRun result;
  if (stop == Stop::ended) {
    launch.file_mb = specification.limits.file_mb;
    require_sound_machine(launch, process, copy.workspace());
  } else {
    result.limit = outcome_of(limit_fault(stop, allowance, process), "the command");
    result.limit->activity = {};
  }
  const Ending& ending = process.ending();
  result.run.exit_code = ending.signal != 0 ? 128 + ending.signal : ending.exit_code;
  result.run.output = copy.localised(process.output());
  result.run.errors =
      replace_all(copy.localised(process.errors()), "AddressSanitizer:DEADLYSIGNAL\n", "");
  if (stop != Stop::files) {
    read_what_is_left(copy, command, specification.limits, result);
  }
  // A script may cause a plain crash on purpose, and then judges it itself.
  if (const auto& crash = result.crash; crash && sanitizers != Sanitizers::none) {
    result.has_silent_error = is_leak(crash->cause) ? specification.build.leaks != LeakRule::none
                                                    : is_silent_error(*crash);
  }
  return result;
}

std::string end_of_output(const ProgramRun& run) {
  constexpr std::ptrdiff_t most_lines = 12;
  constexpr std::size_t longest = 1200;
  std::vector<std::string> parts;
  for (const auto& [heading, text] :
       {std::pair{"It printed:\n", &run.output}, {"On standard error:\n", &run.errors}}) {
    std::vector<std::string> lines = split_lines(trim(without_colours(*text)));
    if (std::ssize(lines) > most_lines) {
      lines.erase(lines.begin() + 1, lines.end() - most_lines);
      lines.front() = "...";
    }
    if (!lines.empty()) {
      parts.push_back(heading + abridge(join(lines, "\n"), longest));
    }
  }
  return join(parts, "\n");
}

}  // namespace gradekit
