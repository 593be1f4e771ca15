#include "harness/sdk/judge/failure_code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/model/build.hpp"
#include "harness/sandbox/command_line.hpp"
#include "harness/sdk/judge/step_code.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A wrong answer, and not a crash, a hang, a leak or something missing.
bool is_wrong_answer(const Failure& failure) {
  const Outcome& outcome = failure.outcome;
  return outcome.status == CheckStatus::failed && !outcome.missing && !outcome.memory_error;
}

Reproducer reproducer_of_run(const Failure& failure) {
  const auto& [invocation, run] = *failure.run;
  Reproducer reproducer{.files = {{"input.txt", invocation.input}},
                        .arguments = invocation.args,
                        .verdict = is_wrong_answer(failure) ? failure.mended_if : "true"};
  for (const auto& [name, bytes] : invocation.files) {
    reproducer.files["data/" + name] = bytes;
  }
  if (reproducer.verdict.empty()) {
    reproducer.files["wrong/output.txt"] = run.output;
    reproducer.files["wrong/errors.txt"] = run.errors;
    reproducer.verdict = fmt::format(
        R"(((status != {})) || differs "$output" output.txt || differs "$errors" errors.txt)",
        run.exit_code);
    for (const auto& [name, bytes] : run.files) {
      reproducer.files["wrong/data/" + name] = bytes;
      reproducer.verdict += fmt::format(" || differs ./{0} data/{0}", shell_word(name));
    }
  }
  return reproducer;
}

// Longer names first, as one may start with another.
std::string with_variables(std::string condition, const StepCode& code) {
  for (auto name = code.variables.rbegin(); name != code.variables.rend(); ++name) {
    condition = replace_all(condition, '$' + name->first, name->second);
  }
  return condition;
}

}  // namespace

std::string call_text(const Failure& failure) {
  constexpr std::size_t most_lines = 24;
  constexpr std::size_t last_few = 5;
  constexpr std::size_t longest_line = 1500;
  if (failure.run) {
    return show_command(Executable().name, failure.run->invocation);
  }
  const std::vector<Step> steps = failure.steps.steps();
  std::vector<std::string> lines = code_of(steps, CodeUse::report).lines;
  const bool is_long = lines.size() > most_lines;
  if (is_long) {
    lines.erase(lines.begin(), lines.end() - last_few);
  }
  bool is_whole = !is_long;
  for (std::string& line : lines) {
    is_whole = is_whole && line.size() <= longest_line;
    if (line.size() > longest_line) {
      line = line.substr(0, std::min(line.rfind(' ', longest_line), longest_line)) + " ...";
    }
  }
  if (!is_whole) {
    lines.insert(lines.begin(), "// Too long to show whole: --reproduce DIR writes all of it.");
  } else if (std::ranges::any_of(lines, [](auto& line) { return contains(line, "gradekit_"); })) {
    lines.insert(lines.begin(), "// This uses a helper of the checks: --reproduce DIR has it.");
  }
  return join(lines, "\n");
}

Reproducer reproducer_of(const Failure& failure) {
  if (failure.run) {
    return reproducer_of_run(failure);
  }
  const std::vector<Step> steps = failure.steps.steps();
  if (steps.empty() || steps.front().number != 1) {
    return {};
  }
  const bool by_difference =
      is_wrong_answer(failure) && failure.mended_if.empty() && failure.must_throw.empty();
  const StepCode code = code_of(steps, by_difference ? CodeUse::all_results : CodeUse::last_result);
  std::string body;
  if (failure.must_throw.empty()) {
    const std::string mended = by_difference ? "reproduce::has_changed()"
                               : failure.mended_if.empty()
                                   ? "true"
                                   : with_variables(failure.mended_if, code);
    body =
        fmt::format("  {}\n  return reproduce::verdict({});\n", join(code.lines, "\n  "), mended);
  } else {
    body = fmt::format(
        "  try {{\n    {}\n  }} catch (const {}&) {{\n    return reproduce::verdict(true);\n  }}\n"
        "  return reproduce::verdict(false);\n",
        join(code.lines, "\n    "), failure.must_throw);
  }
  Reproducer reproducer{{{"reproduce.cpp", "int main() {\n" + body + "}\n"}}, {"reproduce.cpp"}};
  reproducer.makes_calls = true;
  if (by_difference && failure.printed) {
    reproducer.files["wrong/output.txt"] = *failure.printed;
    // What earlier trials printed was not kept.
    reproducer.verdict =
        fmt::format(R"(((status == 0)) || {{ ((status == 1)) && differs {} output.txt; }})",
                    failure.steps.has_other_trial(steps.back().trial)
                        ? fmt::format(R"(<(tail -c {} "$output"))", failure.printed->size())
                        : R"("$output")");
  }
  return reproducer;
}

}  // namespace gradekit
