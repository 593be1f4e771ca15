// What is sent never depends on what was printed, so a dialogue is judged after its run, from the
// output and the places in it at which lines were typed.

#include "harness/checks/io/dialogue.hpp"

#include <fmt/core.h>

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

}  // namespace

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
      return Finding{
          .message = fmt::format(
              "At step {} of the dialogue, the program {} without printing what was expected.",
              i + 1, waited ? "waited for input" : "ended"),
          .expected = step.in_words.empty() ? shown(step.expect) : step.in_words,
          .actual = shown(printed),
          .details = start > 0 ? conversation(so_far) : ""};
    }
    start += *end;
    for (const std::string& line : split_lines(step.send)) {
      if (typed_at == result.typed_at.end()) {
        const Finding finding{
            .message =
                fmt::format("At step {} of the dialogue, the program ended without reading \"{}\".",
                            i + 1, line),
            .details = conversation(output)};
        return result.fault ? std::nullopt : std::optional(finding);
      }
      start = *typed_at++;
      // The echo is not the program's, and one that asks for a password turns it off.
      start += output.substr(start).starts_with(line + '\n') ? line.size() + 1 : 0;
    }
  }
  return std::nullopt;
}

}  // namespace gradekit
