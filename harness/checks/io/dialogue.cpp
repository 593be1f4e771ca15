// What is sent never depends on what was printed, so a dialogue is judged after its run, from the
// output and the places in it at which lines were typed and signals sent.

#include "harness/checks/io/dialogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_text = 800;

std::string shown(std::string_view text) {
  return trim(text).empty() ? "(nothing)" : abridge(trim(text), longest_text);
}

std::string conversation(std::string_view output) {
  return trim(output).empty() ? "" : "The conversation until then:\n" + shown(output) + '\n';
}

struct NamedSignal {
  std::string_view name;
  int number;
  char key = 0;
};

constexpr NamedSignal named_signals[] = {
    {"SIGINT", SIGINT, '\003'}, {"SIGQUIT", SIGQUIT, '\034'}, {"SIGTSTP", SIGTSTP, '\032'},
    {"SIGTERM", SIGTERM},       {"SIGHUP", SIGHUP},           {"SIGUSR1", SIGUSR1},
    {"SIGUSR2", SIGUSR2},       {"SIGALRM", SIGALRM},         {"SIGCONT", SIGCONT},
    {"SIGCHLD", SIGCHLD},       {"SIGPIPE", SIGPIPE},         {"SIGWINCH", SIGWINCH}};

std::string_view name_of_signal(int number) {
  return std::ranges::find(named_signals, number, &NamedSignal::number)->name;
}

int read_signal(const Table& entry) {
  const std::string given = to_lower(entry.text("signal"));
  std::vector<std::string> names;
  for (const NamedSignal& signal : named_signals) {
    if (to_lower(signal.name) == given || to_lower(signal.name) == "sig" + given) {
      return signal.number;
    }
    names.emplace_back(signal.name);
  }
  entry.reject("signal", "'signal' must be one of " + join(names, ", "));
}

// How the program came to its end, for the step that it did not finish.
std::string ending_of(const IoRun& run, const RunResult& result) {
  constexpr int shells_code_for_signals = 128;
  const int signal = result.run.exit_code - shells_code_for_signals;
  return signal > 0 && std::ranges::count(run.dialogue, signal, &DialogueStep::signal) > 0
             ? fmt::format("was ended by {}", name_of_signal(signal))
             : "ended";
}

struct Action {
  std::string echo;
  std::string if_missed;  // Follows "the program ended"
};

// One for each place that the terminal notes.
std::vector<Action> actions_of(const DialogueStep& step) {
  std::vector<Action> actions;
  for (const std::string& line : split_lines(step.send)) {
    actions.push_back({line + '\n', fmt::format("without reading \"{}\"", line)});
  }
  if (step.signal != 0) {
    actions.push_back({Interruption{0, step.signal, step.key}.echo(),
                       fmt::format("before it could be sent {}", name_of_signal(step.signal))});
  }
  if (step.waits) {
    actions.push_back({"", "where it should wait for input again"});
  }
  return actions;
}

}  // namespace

void add_step(const Table& entry, DialogueStep step, IoRun& run) {
  if (run.terminal.ends_at_wait) {
    entry.reject("", "no step can follow one with 'waits', which ends the run");
  }
  if (entry.has("send") && entry.has("signal")) {
    entry.reject("signal", "a step has either 'send' or 'signal'; make it two steps");
  }
  step.send = entry.text("send", "");
  step.signal = entry.has("signal") ? read_signal(entry) : 0;
  step.waits = entry.flag("waits");
  for (const NamedSignal& signal : named_signals) {
    if (signal.key != 0 && step.send == std::string(1, signal.key)) {
      step.send.clear();
      step.signal = signal.number;
      step.key = signal.key;
    }
  }
  step.send += entry.has("send") && step.key == 0 && !step.send.ends_with('\n') ? "\n" : "";
  entry.reject_unknown_keys();
  if (trim(step.expect).empty() && actions_of(step).empty()) {
    entry.reject("", "a step needs 'expect', 'send', 'signal' or 'waits'");
  }
  run.invocation.input += step.send;
  if (step.signal != 0) {
    run.terminal.interruptions.push_back({run.invocation.input.size(), step.signal, step.key});
  }
  run.terminal.ends_at_wait = step.waits;
  run.dialogue.push_back(std::move(step));
}

void write_step(const DialogueStep& step, const TomlWriter& entry) {
  const std::string send = step.key != 0 ? std::string(1, step.key) : step.send;
  const std::string signal(step.signal != 0 && step.key == 0 ? name_of_signal(step.signal) : "");
  for (const auto& [key, text] : {std::pair{"expect", step.expect},
                                  {"in_words", step.in_words},
                                  {"send", send},
                                  {"signal", signal}}) {
    if (!text.empty()) {
      entry.set_text(key, text);
    }
  }
  entry.set_flag("waits", step.waits);
}

std::optional<Finding> judge_dialogue(const IoRun& run, const RunResult& result) {
  const std::string_view output = result.run.output;
  auto typed_at = result.typed_at.begin();
  std::size_t start = 0;
  for (std::size_t i = 0; i < run.dialogue.size(); ++i) {
    const DialogueStep& step = run.dialogue[i];
    const bool waited = typed_at != result.typed_at.end();
    if (!waited && result.fault) {
      return std::nullopt;
    }
    const std::string_view so_far = output.substr(0, waited ? *typed_at : output.size());
    const std::string_view printed = so_far.substr(std::min(start, so_far.size()));
    const auto end = end_of_match(step.expect, printed, run.comparison);
    if (!end) {
      const bool came_later =
          waited && end_of_match(step.expect, output.substr(so_far.size()), run.comparison);
      // After a signal it may as well be waiting for a child.
      const char* wait =
          i > 0 && run.dialogue[i - 1].signal != 0 ? "went on waiting" : "waited for input";
      return Finding{
          .message = fmt::format(
              "At step {} of the dialogue, the program {} without printing what was expected.",
              i + 1, waited ? wait : ending_of(run, result)),
          .expected = step.in_words.empty() ? shown(step.expect) : step.in_words,
          .actual = shown(printed),
          .details = start > 0 ? conversation(so_far) : "",
          .advice =
              came_later
                  ? "It appeared only after the input. If you print it before you read, it was "
                    "not flushed: call fflush(stdout) in between. A pipe hides this, so "
                    "run the program and type the input."
                  : ""};
    }
    start += *end;
    for (const Action& action : actions_of(step)) {
      if (typed_at == result.typed_at.end()) {
        const Finding finding{
            .message = fmt::format("At step {} of the dialogue, the program {} {}.", i + 1,
                                   ending_of(run, result), action.if_missed),
            .details = conversation(output)};
        return result.fault ? std::nullopt : std::optional(finding);
      }
      start = *typed_at++;
      // The echo is not the program's, and one that asks for a password turns it off.
      start += output.substr(start).starts_with(action.echo) ? action.echo.size() : 0;
    }
  }
  return std::nullopt;
}

}  // namespace gradekit
