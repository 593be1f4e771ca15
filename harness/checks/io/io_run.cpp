#include "harness/checks/io/io_run.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "harness/checks/io/assets/screen.hpp"
#include "harness/sandbox/command_line.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// In a pattern they may be spelled out.
bool names_control_codes(const std::string& expected) {
  return std::ranges::any_of(std::array{"\033", "\r", "\b", "\a", "\\x1b", "\\x1B", "\\033", "\\r"},
                             [&](const char* code) { return contains(expected, code); });
}

void show_on_screen(RunResult& result) {
  const std::string_view written = result.run.output;
  if (written.find_first_of("\033\r\b\a") == std::string_view::npos) {
    return;
  }
  Screen screen;
  std::size_t done = 0;
  for (std::size_t& place : result.typed_at) {
    screen.write(written.substr(done, place - done));
    done = std::min(std::exchange(place, screen.position()), written.size());
  }
  screen.write(written.substr(done));
  result.run.output = screen.text();
  for (std::size_t& place : result.typed_at) {
    place = std::min(place, result.run.output.size());
  }
}

}  // namespace

bool is_judged_on_screen(const IoRun& run) {
  const bool wants_bytes = run.comparison.mode == Comparison::Mode::exact && run.dialogue.empty();
  return run.terminal.echoes && !wants_bytes && !names_control_codes(run.output.value_or("")) &&
         std::ranges::none_of(run.dialogue, names_control_codes, &DialogueStep::expect);
}

RunResult perform(const IoRun& run, const ProgramRunner& runner) {
  RunOptions options;
  options.setup = run.setup;
  if (run.terminal.echoes || run.terminal.merges_errors) {
    options.terminal = run.terminal;
  }
  options.is_ready = [&](std::size_t interruption, std::string_view printed) {
    Screen screen;
    screen.write(printed);
    const auto step = std::ranges::find_if(
        run.dialogue, [&](const auto& one) { return one.signal != 0 && interruption-- == 0; });
    // What it must print first may be asked for by a step of its own.
    const bool follows = step->expect.empty() && step != run.dialogue.begin() &&
                         step[-1].send.empty() && step[-1].signal == 0;
    return end_of_match(step[follows ? -1 : 0].expect,
                        is_judged_on_screen(run) ? screen.text() : std::string(printed),
                        run.comparison)
        .has_value();
  };
  RunResult result = runner.run(run.invocation, options);
  if (is_judged_on_screen(run)) {
    show_on_screen(result);
  }
  return result;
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
    if (text.find_first_not_of('\n') == std::string::npos) {
      parts.push_back(heading + '(' +
                      (text.empty() ? "empty" : count_of(text.size(), "empty line")) + ')');
      return;
    }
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
