#include "harness/checks/io/io_run.hpp"

#include <algorithm>

#include "harness/sandbox/command_line.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

RunResult perform(const IoRun& run, const ProgramRunner& runner) {
  RunOptions options;
  options.setup = run.setup;
  if (run.terminal.echoes || run.terminal.merges_errors) {
    options.terminal = run.terminal;
  }
  return runner.run(run.invocation, options);
}

Comparison comparison_for(const IoRun& run, const std::string& expected) {
  using Mode = Comparison::Mode;
  const Comparison& given = run.comparison;
  const bool asks_for_text =
      given.mode == Mode::words || given.ignore_case || given.tolerance || given.relative_tolerance;
  const bool is_binary =
      std::ranges::count(run.binary, expected) > 0 || (!asks_for_text && !is_text(expected));
  return is_binary && given.mode != Mode::pattern ? Comparison{Mode::bytes} : given;
}

bool accepts_exit_code(const IoRun& run, int code) {
  return run.exit_code == IoRun::any_code || run.exit_code == code ||
         (run.exit_code == IoRun::nonzero_code && code != 0);
}

std::string show_inputs(const Invocation& invocation) {
  constexpr std::size_t longest = 800;
  std::vector<std::string> parts;
  const auto add = [&](const std::string& heading, std::string_view text) {
    text.remove_suffix(text.ends_with('\n') ? 1 : 0);
    parts.push_back(heading +
                    (text.find('\0') != std::string::npos ? "(not text)" : abridge(text, longest)));
  };
  if (!invocation.input.empty()) {
    add(invocation.files.empty() ? "" : "standard input:\n", invocation.input);
  }
  constexpr std::size_t most_shown = 6;
  if (invocation.files.size() > most_shown) {
    add("files: ", short_list(names_of(invocation.files)));
  }
  for (const auto& [name, bytes] : invocation.files) {
    if (invocation.files.size() <= most_shown || std::ranges::count(invocation.args, name) > 0) {
      add(name + ":\n", bytes);
    }
  }
  return join(parts, "\n");
}

std::string show_call(const std::string& program, const IoRun& run) {
  const std::string call =
      show_command(program.empty() ? Executable().name : program, run.invocation);
  const std::string setup(trim(run.setup.command));
  return (setup.empty() ? "" : setup + '\n') + call + (run.name.empty() ? "" : "  # " + run.name);
}

std::string show_whole_input(const Invocation& invocation) {
  std::vector<std::string> words;
  std::ranges::transform(invocation.args, std::back_inserter(words), shell_word);
  const std::string inputs = show_inputs(invocation);
  return (words.empty() ? "" : "The arguments were: " + join(words, " ") + '\n') +
         (trim(inputs).empty() ? "The input was empty." : "The input was:\n" + inputs);
}

}  // namespace gradekit
