#include "harness/toolchain/toolchain.hpp"

#include <cstdlib>

#include "harness/sandbox/process.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr int oldest_gcc = 11;
constexpr int oldest_clang = 14;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Wrappers such as ccache need files and sockets that a confined compiler does not get.
bool is_wrapper(const fs::path& real) {
  const std::string name = real.filename();
  return name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc";
}

fs::path choose_compiler(std::string wanted, const std::string& assignments) {
  const bool is_assignments = wanted.empty() && !assignments.empty();
  wanted = is_assignments ? assignments : wanted;
  if (wanted.empty()) {
    // As in CXX="ccache g++ -O2".
    for (const std::string& word : split(variable("CXX"), ' ')) {
      if (wanted.empty() && !is_wrapper(word)) {
        wanted = word;
      }
    }
  }
  if (!wanted.empty()) {
    wanted = cpp_driver(wanted);
    if (fs::path path = find_program(wanted); !path.empty()) {
      return path;
    }
    throw Error("cannot find the compiler '{}'{}", wanted,
                is_assignments
                    ? ", which the assignment names; install it, or choose another with --compiler"
                    : "");
  }
  for (const char* name : {"g++", "clang++", "c++"}) {
    if (fs::path path = find_program(name); !path.empty()) {
      return path;
    }
  }
  throw Error("cannot find a C++ compiler; install g++ {} or later (sudo apt install g++)",
              oldest_gcc);
}

std::string ask(const fs::path& compiler, const std::string& question) {
  const Workspace workspace({});
  Process process({}, workspace, tool_launch(compiler, {question}, Launch::Role::trusted));
  process.wait({.wall_seconds = 120, .output_bytes = 1 << 20});
  return std::string(trim(process.output()));
}

void find_linker(Toolchain& toolchain) {
  std::vector<std::string>& flags = toolchain.linker_flags;
  const bool has_lld =
      fs::exists(toolchain.compiler.parent_path() / "ld.lld") || fs::exists("/usr/bin/ld.lld");
  if (has_lld) {
    flags = {"-fuse-ld=lld", "-Wl,--threads=1,--error-limit=0"};
  }
  // One library less to load and to search for leaks saves up to a third of a short run.
  const fs::path ubsan =
      toolchain.is_clang ? "" : ask(toolchain.compiler, "-print-file-name=libubsan.a");
  if (ubsan.is_absolute()) {
    flags.emplace_back("-static-libubsan");
    toolchain.has_static_libraries = has_lld && fs::exists(ubsan.parent_path() / "libasan.a") &&
                                     fs::exists(ubsan.parent_path() / "libstdc++.a");
  }
  if (toolchain.prefix != "/usr") {
    // A cluster's compiler has its own libraries, which its users find by LD_LIBRARY_PATH.
    flags.push_back(fmt::format("-Wl,-rpath,{0}/lib64:{0}/lib", toolchain.prefix.string()));
  }
}

}  // namespace

fs::path find_program(const std::string& name) {
  const bool is_path = contains(name, "/");
  for (const std::string& folder : split(is_path ? "." : variable("PATH") + ":/usr/bin", ':')) {
    std::error_code error;
    const fs::path path = (fs::absolute(folder.empty() ? "." : folder) / name).lexically_normal();
    if (fs::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0 &&
        !is_wrapper(fs::canonical(path, error))) {
      return path;
    }
  }
  return {};
}

Launch tool_launch(const fs::path& tool, const std::vector<std::string>& arguments,
                   Launch::Role role) {
  Launch launch;
  launch.role = role;
  launch.executable = tool;
  launch.argv = {tool};
  launch.argv.insert(launch.argv.end(), arguments.begin(), arguments.end());
  // The fixed date keeps __TIME__ from making two builds of one file differ.
  launch.environment = {fmt::format("PATH={}:/usr/bin:/bin", tool.parent_path().string()),
                        "LC_ALL=C", "TMPDIR=.", "SOURCE_DATE_EPOCH=946684800"};
  return launch;
}

std::string cpp_driver(const std::string& compiler) {
  const fs::path path = compiler;
  std::vector<std::string> words = split(path.filename().string(), '-');
  for (std::string& word : words) {
    word = word == "gcc" ? "g++" : word == "clang" ? "clang++" : word == "cc" ? "c++" : word;
  }
  return path.parent_path() / join(words, "-");
}

Toolchain find_toolchain(const std::string& wanted, const std::string& assignments) {
  Toolchain toolchain;
  toolchain.compiler = choose_compiler(wanted, assignments);
  toolchain.prefix = fs::canonical(toolchain.compiler).parent_path().parent_path();
  if (is_within(toolchain.prefix, "/usr/lib")) {
    toolchain.prefix = "/usr";
  }
  const std::string banner = split(ask(toolchain.compiler, "--version"), '\n').front();
  toolchain.is_clang = contains(banner, "clang");
  const std::string version =
      ask(toolchain.compiler, toolchain.is_clang ? "-dumpversion" : "-dumpfullversion");
  toolchain.major_version = std::atoi(version.c_str());
  toolchain.name = fmt::format("{} {}", toolchain.is_clang ? "clang++" : "g++", version);
  if (toolchain.major_version < (toolchain.is_clang ? oldest_clang : oldest_gcc)) {
    throw Error("{} is {}; gradekit needs g++ {} or clang++ {}, or later",
                toolchain.compiler.string(), banner.empty() ? "no compiler" : banner, oldest_gcc,
                oldest_clang);
  }
  // The banner starts with the name that it was called by, which changes nothing.
  toolchain.identity = digest_of(banner.substr(banner.find(' ') + 1));
  find_linker(toolchain);
  return toolchain;
}

}  // namespace gradekit
