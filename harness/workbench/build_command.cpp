#include "harness/workbench/build_command.hpp"

#include <algorithm>

#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Those under which grading finds the headers of other folders.
std::vector<std::string> folder_flags(FileSet files, const FileSet& course) {
  files.insert(course.begin(), course.end());
  std::vector<std::string> words;
  for (const std::string& flag : SourceTree(files).include_flags(files)) {
    if (flag != "-iquote." && flag != "-iquote./") {
      words.push_back(shell_word(flag));
    }
  }
  return words;
}

}  // namespace

std::string build_command(const Workbench& submission, const std::string& program,
                          const Outcome& failure) {
  const BuildEnvironment& environment = submission.environment();
  for (const ProgramRules& named : environment.specification().build.programs) {
    if (named.name == program && !named.command.empty()) {
      return named.command;
    }
  }
  const Build& build = submission.program(program);
  const BuildRules& rules = environment.in_variant(build.executable.variant).specification().build;
  const char* for_c = environment.toolchain().is_clang ? "clang" : "gcc";
  const char* for_cpp = environment.toolchain().is_clang ? "clang++" : "g++";
  std::vector<std::string> words = {rules.is_c() ? for_c : for_cpp, "-std=" + rules.standard};
  if (failure.memory_error && rules.sanitizers != Sanitizers::none) {
    words =
        concatenate(words, Arguments{"-g", sanitizer_flags(rules).at(0), "-D_GLIBCXX_ASSERTIONS"});
  }
  if (is_leak(failure.cause) && failure.cause != FaultCause::file_left_open) {
    // A stale copy of the pointer could otherwise hide the leak.
    words.insert(words.begin(), "export LSAN_OPTIONS=use_stacks=0:use_registers=0;");
  }
  if (failure.cause == FaultCause::use_after_scope) {
    words.insert(words.begin(), "export ASAN_OPTIONS=detect_stack_use_after_return=1;");
  }
  if (failure.cause == FaultCause::invalid_pointer &&
      std::ranges::any_of(build.imports, [](auto& name) { return contains(name, "_Rb_tree_"); })) {
    words.insert(words.begin(), "export ASAN_OPTIONS=max_free_fill_size=64;");
  }
  bool has_folders = false;
  for (const std::string& source : build.linked_sources) {
    const bool is_odd_one = !rules.is_c() && is_c_source_name(source);
    words.push_back(is_odd_one ? "-x c " + shell_word(source) + " -x none" : shell_word(source));
    has_folders = has_folders || contains(source, "/");
  }
  if (has_folders) {
    words.emplace_back("-I.");
  }
  for (const std::string& folder : header_folders(submission.files())) {
    words.push_back(shell_word("-I" + folder));
  }
  words = concatenate(words, folder_flags(submission.files(), rules.course));
  for (const std::string& flag : rules.flags) {
    if (flag.starts_with("-Wl,") || !(flag.starts_with("-W") || flag.starts_with("-pedantic"))) {
      words.push_back(shell_word(flag));
    }
  }
  if (rules.is_c() && std::ranges::count(rules.flags, "-lm") == 0) {
    words.emplace_back("-lm");
  }
  return join(words, " ") + " -o " + shell_word(build.executable.name);
}

}  // namespace gradekit
