#include "harness/workbench/command_tools.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "harness/installation/installation.hpp"
#include "harness/sandbox/janitor.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Only what every confined process may read.
std::vector<std::string> tool_folders(const Toolchain& toolchain) {
  return {toolchain.compiler.parent_path(), "/usr/local/bin", "/usr/bin", "/bin"};
}

fs::path find_tool(const Toolchain& toolchain, const std::string& name) {
  for (const fs::path folder : tool_folders(toolchain)) {
    if (access((folder / name).c_str(), X_OK) == 0) {
      return folder / name;
    }
  }
  return {};
}

// By name, since a course may keep its own files under share/ too.
std::vector<std::string> data_of_tools(const Toolchain& toolchain) {
  constexpr std::array starts = {"aclocal", "autoconf", "automake", "awk",       "bison",
                                 "cmake",   "dict",     "libtool",  "misc",      "perl",
                                 "python",  "tcltk",    "terminfo", "pkgconfig", "zoneinfo"};
  std::vector<std::string> paths = {"/dev/zero", "/etc/passwd", "/etc/group", "/etc/os-release"};
  for (const fs::path& top :
       std::set<fs::path>{"/etc", "/usr/share", "/usr/local/share", toolchain.prefix / "share"}) {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(top, error)) {
      const std::string name = entry.path().filename();
      if (std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); })) {
        paths.push_back(entry.path());
      }
    }
  }
  return paths;
}

// "gcc-12" for "g++-12".
fs::path c_driver(const fs::path& compiler) {
  const std::string name = compiler.filename();
  return compiler.parent_path() /
         replace_all(replace_all(replace_all(name, "clang++", "clang"), "g++", "gcc"), "c++", "cc");
}

// The assignment's, unless the command asks for the other family and the machine has that.
fs::path real_compiler(const Toolchain& toolchain, const std::string& name) {
  const bool is_other = name.starts_with(toolchain.is_clang ? "g" : "clang");
  if (fs::path other = is_other ? find_tool(toolchain, name) : fs::path(); !other.empty()) {
    return other;
  }
  return name.ends_with("++") ? toolchain.compiler : c_driver(toolchain.compiler);
}

// Of `assets`, those that `arguments` name are compiled.
std::string compiled_assets(const BuildEnvironment& environment, const Arguments& assets,
                            const Arguments& arguments) {
  FileSet files;
  for (const std::string& path : assets) {
    files[path] = resource(path);
  }
  const Toolchain& toolchain = environment.toolchain();
  const std::string key =
      "command-" + digest_of(files, arguments, toolchain.identity, toolkit_digest());
  return read_file(Cache::get().find_or_make(key, [&] {
    const Arguments usual = {
        "-std=c++20", "-O1",        "-fPIC", "-fno-exceptions", "-U_FORTIFY_SOURCE", "-I.",
        "-I",         toolkit_path, "-o",    product_name};
    const ToolResult result = environment.compiler().tools().run(
        toolchain.compiler, concatenate(usual, arguments), files);
    if (!result.succeeded) {
      throw Error("{} cannot compile {}:\n{}", toolchain.name, assets.front(),
                  abridge(result.log, 1000));
    }
    return result.product;
  }));
}

const std::string command_preload = "harness/workbench/assets/command_preload.cpp";
const std::string broker_client = "harness/sandbox/assets/broker_client.cpp";

// A sanitizer within a program calls such a library, which must not call that back.
std::string compiled_preload(const BuildEnvironment& environment, const Arguments& sources) {
  const Arguments included = {
      command_preload, broker_client, "harness/sandbox/assets/shared_places.cpp",
      "harness/sandbox/assets/shared_memory.cpp", "harness/sandbox/assets/job_control.hpp"};
  const Arguments flags = {"-shared", "-nodefaultlibs", "-lc", "-ldl",
                           "-Wl,-z,nodynamic-undefined-weak"};
  return compiled_assets(environment, concatenate(sources, included), concatenate(sources, flags));
}

FileSet runtime_files(const BuildEnvironment& environment) {
  const std::string runtime = "harness/workbench/assets/command_runtime.cpp";
  return {{"runtime.o", compiled_assets(environment, {runtime}, {"-c", runtime})},
          {"quiet_runtime.o",
           compiled_assets(environment, {runtime}, {"-c", runtime, "-DGRADEKIT_IGNORES_LEAKS"})},
          {"preload.so", compiled_preload(environment, {command_preload, broker_client})}};
}

}  // namespace

CommandTools::CommandTools(const BuildEnvironment& environment, Sanitizers sanitizers,
                           const fs::path& reports)
    : m_environment(environment), m_reports(reports), m_folder(Janitor::get().folder()) {
  const Toolchain& toolchain = environment.toolchain();
  BuildRules rules;
  rules.sanitizers = sanitizers;
  const bool finds_leaks = environment.specification().build.leaks != LeakRule::none;
  const bool is_portable =
      environment.compiler().variant().instrumentation == Instrumentation::portable;
  const bool is_counted =
      environment.compiler().variant().instrumentation == Instrumentation::optimised;
  const auto quoted = [&](const char* name) {
    return shell_word((m_folder.path() / name).string());
  };

  FileSet files = runtime_files(environment);
  for (const std::string name : {"cc", "c++", "gcc", "g++", "clang", "clang++"}) {
    const fs::path compiler = real_compiler(toolchain, name);
    const bool is_clang = contains(fs::weakly_canonical(compiler).filename().string(), "clang");
    // A program at a fixed address is one whose crash can be located afterwards.
    const std::string settings = fmt::format(
        "compiler={}\nflags='-g -gdwarf-4 -fno-omit-frame-pointer{}'\nsanitizers={}\n"
        "link_flags='{}'\nruntime={}\nown_sanitizers_runtime={}\nlinked_mark={}\nworkspace={}\n"
        "counting_flags='{}'",
        shell_word(compiler.string()), is_clang ? " -Qunused-arguments" : "",
        shell_word(join(sanitizer_flags(rules), " ")), is_portable ? "-static -s" : "-no-pie",
        quoted(finds_leaks ? "runtime.o" : "quiet_runtime.o"), quoted("runtime.o"),
        shell_word((reports / linked_mark).string()), shell_word(reports.parent_path().string()),
        is_counted ? "-O2 -fno-sanitize=all" : "");
    files["bin/" + name] =
        replace_all(resource("harness/workbench/assets/compiler.sh"), "# SETTINGS", settings);
  }
  // It would signal its whole process group, and all of a command is in one.
  if (const fs::path timeout = find_tool(toolchain, "timeout"); !timeout.empty()) {
    files["bin/timeout"] =
        fmt::format("#!/bin/sh\nexec {} --foreground \"$@\"\n", shell_word(timeout.string()));
  }
  write_folder(m_folder.path(), files);
  make_executable(m_folder.path());
  for (const auto& entry : fs::recursive_directory_iterator(m_folder.path())) {
    make_executable(entry.path());
  }
}

void CommandTools::equip(Launch& launch) const {
  const Toolchain& toolchain = m_environment.toolchain();
  launch.readable = concatenate(launch.readable, data_of_tools(toolchain));
  launch.readable.push_back(m_folder.path());
  set_variable(launch, "PATH",
               (m_folder.path() / "bin:").string() + join(tool_folders(toolchain), ":"));
  set_variable(launch, "LD_PRELOAD", m_folder.path() / "preload.so");
  set_variable(launch, "GRADEKIT_WORKSPACE", m_reports.parent_path());
  // A program may be gone by the end of the command, so it turns its own addresses into lines.
  // A sanitizer makes the folders of its log as it starts, which is too soon for the preloaded
  // library. With a second slash, that does not take the first of them for /tmp.
  const std::string common = fmt::format(
      "abort_on_error=1:symbolize=1:allow_addr2line=1:color=never:allocator_may_return_null=1:"
      "log_path='/{}/report':",
      m_reports.string());
  set_variable(launch, "ASAN_OPTIONS",
               common +
                   "handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=8:"
                   "max_malloc_fill_size=1048576:max_free_fill_size=64:detect_odr_violation=0:"
                   "detect_stack_use_after_return=0:verify_asan_link_order=0");
  set_variable(launch, "UBSAN_OPTIONS", common + "print_stacktrace=0");
  set_variable(launch, "TSAN_OPTIONS",
               common +
                   "halt_on_error=1:atexit_sleep_ms=0:report_thread_leaks=0:"
                   "report_signal_unsafe=0:die_after_fork=0");
  set_variable(launch, "GRADEKIT_REPORTS", m_reports);
  // Its debugger's pipes cannot be made here.
  set_variable(launch, "VALGRIND_OPTS", "--vgdb=no");
  // Scripts that colour their output stop if tput fails.
  set_variable(launch, "TERM", "xterm");
}

fs::path program_preload(const BuildEnvironment& environment) {
  constexpr const char* preload_name = "gradekit-preload.so";
  const fs::path folder =
      Janitor::get().folder() / ("preload-" + digest_of(environment.toolchain().identity));
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (!fs::exists(folder / preload_name)) {
    write_file(folder / preload_name,
               compiled_preload(environment, {"harness/workbench/assets/program_preload.cpp"}));
    make_executable(folder);
    make_executable(folder / preload_name);
  }
  return folder / preload_name;
}

void set_variable(Launch& launch, const std::string& name, const std::string& value) {
  std::erase_if(launch.environment, [&](auto& one) { return one.starts_with(name + '='); });
  launch.environment.push_back(name + '=' + value);
}

std::vector<std::string> tools_named_in(const std::string& command) {
  std::string spaced = command;
  std::ranges::replace_if(
      spaced,
      [](char letter) {
        return contains(";&|()`\"'\n\t", {&letter, 1});
      },
      ' ');
  const std::vector<std::string> words = split(spaced, ' ');
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  std::vector<std::string> tools;
  for (const char* tool : {"make", "cmake", "valgrind", "python3", "perl", "bison", "flex"}) {
    if (has(tool) || (tool == std::string_view("make") && has("cmake"))) {
      tools.emplace_back(tool);
    }
  }
  return tools;
}

std::string first_missing_tool(const BuildEnvironment& environment,
                               const std::vector<std::string>& tools) {
  const auto missing = std::ranges::find_if(tools, [&](const std::string& tool) {
    return find_tool(environment.toolchain(), tool).empty();
  });
  return missing == tools.end() ? "" : *missing;
}

}  // namespace gradekit
