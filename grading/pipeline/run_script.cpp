#include "grading/pipeline/run_script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/compile/flags.hpp"
#include "harness/installation/installation.hpp"
#include "harness/model/protocol.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

/// Each is quoted for Bash.
using Words = std::vector<std::string>;

std::string in_reproducer(const std::string& path) {
  return "\"$here\"/" + shell_word(path);
}

std::string array(const char* name, const Words& words) {
  return fmt::format("{}=({})\n", name, join(words, " "));
}

class Script {
public:
  Script(const Outcome& failure, const Workbench& submission, const Build& build,
         const fs::path& yours)
      : m_failure(failure),
        m_submission(submission),
        m_build(build),
        m_yours(yours.lexically_normal()) {}

  FileSet files() {
    const std::string verdict =
        m_reproducer.verdict.empty() ? "((status == 0))" : m_reproducer.verdict;
    std::string settings = source_settings();
    settings +=
        flag_settings() + run_settings() + fmt::format("\nis_mended() {{\n  {}\n}}", verdict);
    m_files["run.sh"] =
        replace_all(resource("grading/pipeline/assets/run.sh"), "# SETTINGS", settings);
    m_files.emplace("input.txt", "");
    return m_files;
  }

private:
  // No sanitizer sees by itself what is still held, or open, at the end.
  bool must_release_all() const {
    return m_build.executable.must_release_all && is_leak(m_failure.cause);
  }

  // The student's own copy of a course file comes first, as it is the one that their files include.
  std::string place_of(const std::string& path) {
    const auto given = m_rules.course.find(path);
    if (given == m_rules.course.end() || fs::exists(m_yours / path)) {
      m_folders.insert(shell_word(fs::path("./" + path).parent_path().string()));
      return shell_word(path.starts_with('-') ? "./" + path : path);
    }
    m_files["given/" + path] = given->second;
    m_given_folders.insert(
        {in_reproducer("given"), in_reproducer(fs::path("given/" + path).parent_path())});
    return in_reproducer("given/" + path);
  }

  std::string source_settings() {
    Words known;
    for (const FileSet* files : {&m_submission.files(), &m_rules.course}) {
      for (const auto& [path, text] : *files) {
        if (const std::string place = place_of(path); is_source_name(path)) {
          known.push_back(place);
        }
      }
    }
    for (const std::string& folder : header_folders(m_submission.files())) {
      m_folders.insert(shell_word("./" + folder));
    }
    Words sources;
    for (const std::string& path : m_build.linked_sources) {
      sources.push_back(place_of(path));
    }
    Words own;
    std::ranges::transform(m_reproducer.sources, std::back_inserter(own), in_reproducer);
    if (m_reproducer.variant.chooses_fillings()) {
      m_files["support/filling.cpp"] = filling_source(m_reproducer.variant);
      own.push_back(in_reproducer("support/filling.cpp"));
    }
    if (must_release_all()) {
      for (const char* path : {"harness/sdk/runtime/release_check.cpp", "harness/model/probe.hpp",
                               "harness/model/protocol.hpp"}) {
        m_files[std::string("support/") + path] = resource(path);
      }
      own.push_back(in_reproducer("support/harness/sdk/runtime/release_check.cpp"));
    }
    // A file that is added later joins in, unless the assignment lists each program's files.
    return fmt::format("yours={}\ncd \"$yours\" || exit 2\n", shell_word(m_yours.string())) +
           array("sources", sources) + array("check_sources", own) + array("known_sources", known) +
           array("new_sources",
                 m_reproducer.program.empty() ? Words{"*.cpp", "*.cc", "*.c"} : Words{});
  }

  std::string flag_settings() const {
    const Toolchain& toolchain = m_submission.environment().toolchain();
    // Time is measured as the check measured it. Anything else is easier to step through at -O0.
    Words flags = {"-g", m_failure.status == CheckStatus::timed_out ? "-O1" : "-O0", "-fno-pie"};
    Words link;
    if (!m_reproducer.variant.chooses_fillings()) {
      link = sanitizer_flags(
          m_submission.environment().in_variant(m_build.executable.variant).specification().build);
      flags = concatenate(flags, link, Words{"-D_GLIBCXX_ASSERTIONS"});
    }
    if (!link.empty() && !toolchain.is_clang) {
      flags.emplace_back("-fsanitize=bounds-strict");
    }
    flags = concatenate(flags, filling_flags(toolchain, m_reproducer.variant, m_rules.is_c()));
    for (const std::string& folder : concatenate(m_folders, m_given_folders)) {
      flags.push_back("-I" + folder);
    }
    for (const std::string& flag : m_rules.flags) {
      if (is_for_linker(flag) || !(flag.starts_with("-W") || flag.starts_with("-pedantic"))) {
        (is_for_linker(flag) ? link : flags).push_back(shell_word(flag));
      }
    }
    // No framework of tests compiles with less.
    const bool is_old = m_rules.standard.ends_with("+98") || m_rules.standard.ends_with("+03") ||
                        m_rules.standard.ends_with("+11");
    Words own = is_old ? Words{"-std=c++14"} : Words{};
    if (must_release_all()) {
      own.push_back("-I" + in_reproducer("support"));
    }
    for (const std::string& flag : m_reproducer.flags) {
      const bool is_folder = (flag.starts_with("-I") || flag.starts_with("-L")) && flag[2] != '/';
      (is_for_linker(flag) ? link : own)
          .push_back(is_folder ? flag.substr(0, 2) + in_reproducer(flag.substr(2))
                               : shell_word(flag));
    }
    const Words standard = {shell_word("-std=" + m_rules.standard)};
    // C is read as it was for the check, whatever the compiler's version.
    const BuildRules language{.standard = m_rules.standard};
    Words c_flags;
    std::ranges::transform(FileFlags{toolchain, language, {}, UnitKind::student, true}.plain(),
                           std::back_inserter(c_flags), shell_word);
    return fmt::format("compiler_name={}\n", shell_word(toolchain.compiler.string())) +
           array("flags", flags) + array("c_flags", c_flags) +
           array("cpp_flags", m_rules.is_c() ? Words{} : standard) + array("check_flags", own) +
           array("link_flags", link);
  }

  std::string run_settings() const {
    constexpr double slowness_of_debug_build = 8;
    const Limits& limits = m_submission.environment().specification().limits;
    const bool hung = m_failure.status == CheckStatus::timed_out;
    const double seconds =
        m_reproducer.makes_calls ? limits.cpu_seconds : limits.program_cpu_seconds;
    const bool may_leak = m_failure.memory_error && m_failure.status == CheckStatus::failed;
    Words arguments;
    std::ranges::transform(m_reproducer.arguments, std::back_inserter(arguments), shell_word);
    const std::string roots =
        must_release_all() ? fmt::format("export LSAN_OPTIONS={} {}=1\n", protocol::release_options,
                                         protocol::release_variable)
                           : "";
    return roots + array("arguments", arguments) +
           fmt::format(
               "program={}\nseconds={}\nstack_kb={}\n"
               "asan_options=detect_leaks={:d}:detect_odr_violation=0:hard_rss_limit_mb={}"
               ":detect_stack_use_after_return={:d}\n"
               "first_gdb_command={}\n",
               shell_word(m_build.executable.name),
               std::ceil(seconds * (hung ? 1 : slowness_of_debug_build)), limits.stack_mb * 1024,
               may_leak, 2 * limits.memory_mb, m_failure.cause == FaultCause::use_after_scope,
               m_failure.status == CheckStatus::crashed ? "run" : "start");
  }

  const Outcome& m_failure;
  const Workbench& m_submission;
  const Build& m_build;
  fs::path m_yours;
  const Reproducer& m_reproducer = m_failure.reproducer;
  const BuildRules& m_rules = m_submission.environment().specification().build;
  FileSet m_files = m_reproducer.files;
  std::set<std::string> m_folders = {"."};
  std::set<std::string> m_given_folders;
};

}  // namespace

FileSet with_script(const Outcome& failure, const Workbench& submission, const Build& build,
                    const fs::path& yours) {
  return Script(failure, submission, build, yours).files();
}

}  // namespace gradekit
