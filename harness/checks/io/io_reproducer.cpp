#include "harness/checks/io/io_reproducer.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <cctype>

#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Mode = Comparison::Mode;

std::string words_pattern(const std::string& text) {
  const std::string words = essence(text, {Mode::words});
  const auto edge = [](unsigned char letter) { return std::isalnum(letter) != 0 ? "\\b" : ""; };
  // The echo of a key, such as ^C, may come right before it.
  return words.empty() ? ""
                       : fmt::format(R"((?:{}|\^[CZ]))", edge(words.front())) +
                             replace_all(RE2::QuoteMeta(words), "\\ ", "\\s+") + edge(words.back());
}

// With the echo, a prompt that came too late lies after its answer.
std::string dialogue_pattern(const IoRun& run) {
  constexpr const char* anything = "(?s:.*?)";
  std::string pattern = anything;
  for (const DialogueStep& step : run.dialogue) {
    pattern += run.comparison.mode == Mode::pattern ? fmt::format("(?:{})", trim_end(step.expect))
                                                    : words_pattern(step.expect);
    pattern += anything;
    for (const std::string& line : split_lines(run.terminal.echoes ? step.send : "")) {
      pattern += RE2::QuoteMeta(std::string(trim(line))) + anything;
    }
  }
  return pattern;
}

void use_terminal(const IoRun& run, FileSet& files) {
  const TerminalOptions& terminal = run.terminal;
  files["support/screen.hpp"] = resource("harness/checks/io/assets/screen.hpp");
  files["support/terminal.cpp"] = resource("harness/checks/io/assets/terminal.cpp");
  std::string signals;
  for (const Interruption& one : terminal.interruptions) {
    signals += fmt::format(" {} {} {}", one.after, one.signal, static_cast<int>(one.key));
  }
  files["setup.sh"] += (signals.empty() ? "" : "export TERMINAL_SIGNALS='" + signals + "'\n") +
                       (terminal.ends_at_wait ? "export TERMINAL_ENDS_AT_WAIT=1\n" : "") +
                       (is_judged_on_screen(run) ? "export TERMINAL_SHOWS=1\n" : "");
  files["setup.sh"] += fmt::format(
      "launcher=(\"$build/.terminal\")\n"
      "\"${{compiler[@]}}\" -std=c++17 \"$here/support/terminal.cpp\" -lutil -o \"$launcher\" || "
      "exit 2\n{}{}",
      terminal.echoes ? "export TERMINAL_ECHOES=1\n" : "",
      terminal.merges_errors ? "export TERMINAL_MERGES=1\n" : "");
}

}  // namespace

Reproducer reproducer_of(const IoRun& run, const IoRules& rules, const RunResult& result) {
  Reproducer reproducer{.program = rules.program, .arguments = run.invocation.args};
  FileSet& files = reproducer.files;
  files["input.txt"] = run.invocation.input;
  for (const auto& [name, bytes] : run.invocation.files) {
    files["data/" + name] = bytes;
  }
  for (const std::string name : {"compare.sh", "compare_main.cpp", "matching.hpp"}) {
    files["support/" + name] = resource("harness/checks/io/assets/" + name);
  }
  files["setup.sh"] = "source \"$here/support/compare.sh\"\n";
  for (const auto& [command, names] :
       {std::pair{"mkdir -p", &run.setup.folders}, {"chmod +x", &run.setup.executables}}) {
    for (const std::string& name : *names) {
      files["setup.sh"] += fmt::format("{} \"$build\"/run/{}\n", command, shell_word(name));
    }
  }
  if (!run.setup.command.empty()) {
    files["setup.sh"] +=
        fmt::format("(cd \"$build/run\" && sh -ec {}) || exit 2\n", shell_word(run.setup.command));
  }
  if (run.terminal.echoes || run.terminal.merges_errors) {
    use_terminal(run, files);
  }

  // The terminal exits with 0 only if it has ended the program at its wait.
  std::vector<std::string> tests = {run.terminal.ends_at_wait          ? "((status == 0))"
                                    : run.exit_code == IoRun::any_code ? "true"
                                    : run.exit_code == IoRun::nonzero_code
                                        ? "((status != 0))"
                                        : fmt::format("((status == {}))", run.exit_code)};
  const auto compare = [&](const std::string& name, const std::string& expected,
                           const std::string& actual, const Comparison& how) {
    files["expected/" + name] = expected;
    const std::string both = fmt::format("\"$here\"/expected/{} {}", shell_word(name), actual);
    tests.push_back(how.mode == Mode::pattern
                        ? fmt::format("matches {}{}", both, how.ignore_case ? " -i" : "")
                        : fmt::format("same_text {} {} {:d} {} {}", both,
                                      static_cast<int>(how.mode), how.ignore_case,
                                      how.tolerance.value_or(-1),
                                      how.relative_tolerance.value_or(-1)));
  };
  if (!run.dialogue.empty()) {
    compare("dialogue.txt", dialogue_pattern(run), "\"$output\"",
            {Mode::pattern, run.comparison.ignore_case});
  }
  if (run.errors) {
    compare("errors.txt", *run.errors, "\"$errors\"", comparison_for(run, *run.errors));
  }
  if (!rules.checker) {
    if (run.output) {
      compare("output.txt", *run.output, "\"$output\"", comparison_for(run, *run.output));
    }
    for (const auto& [name, expected] : run.writes) {
      compare("data/" + name, expected, "./" + shell_word(name), comparison_for(run, expected));
    }
  } else if (!result.fault && accepts_exit_code(run, result.run.exit_code)) {
    // A checker is not plain code, so all that can be told is that the answer is another.
    files["wrong/output.txt"] = result.run.output;
    std::string any_differs = "differs \"$output\" output.txt";
    for (const auto& [name, bytes] : result.run.files) {
      files["wrong/data/" + name] = bytes;
      any_differs += fmt::format(" || differs ./{0} data/{0}", shell_word(name));
    }
    tests.push_back("{ " + any_differs + "; }");
  }
  reproducer.verdict = join(tests, " &&\n    ");
  return reproducer;
}

}  // namespace gradekit
