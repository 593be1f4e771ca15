#include "harness/checks/command/command_check.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "harness/checks/io/fixtures.hpp"
#include "harness/checks/io/run_settings.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/command_tools.hpp"

namespace gradekit {
namespace {

void read_expectations(const Table& entry, const AssignmentFile& file, IoRun& run) {
  for (const char* key : {"run", "runs", "generate", "args", "setup", "echo", "merge_errors"}) {
    if (entry.has(key)) {
      entry.reject(key, fmt::format("a check with a command has no '{}': say it in the command, or "
                                    "build a [[program]] with the command and run that",
                                    key));
    }
  }
  read_settings(entry, file, run);
  run.invocation.input = read_input(entry, "input", file);
  for (const auto& [key, text] : {std::pair{"output", &run.output}, {"errors", &run.errors}}) {
    if (!entry.has(key)) {
      continue;
    }
    *text = read_input(entry, key, file);
    if (run.comparison.mode == Comparison::Mode::pattern && !pattern_error(**text).empty()) {
      entry.reject(key, "this is not a pattern: " + pattern_error(**text));
    }
  }
  for (const std::string& path : file.specification.build.files) {
    if (run.invocation.files.contains(path)) {
      entry.reject("files", fmt::format("students write {}, and this would take its place", path));
    }
  }
}

void read_scoring(const Table& entry, CommandCheck& check) {
  check.results = read_result_format(entry);
  check.tests = entry.texts("tests");
  check.partial = entry.flag("partial");
  check.score = entry.text("score", "");
  if (entry.has("tests") && !check.results.is_given()) {
    entry.reject("tests", "'tests' chooses among a command's tests, so it needs 'results'");
  }
  if (check.partial && !check.results.is_given() && !entry.has("score")) {
    entry.reject("partial", "a command earns a part of its points only by 'results' or 'score'");
  }
  if (!entry.has("score")) {
    return;
  }
  const RE2 pattern(check.score, RE2::Quiet);
  if (check.results.is_given()) {
    entry.reject("score", "a check has either 'results' or 'score'");
  }
  if (!pattern.ok()) {
    entry.reject("score", "this is not a pattern: " + pattern.error());
  }
  if (const int groups = pattern.NumberOfCapturingGroups(); groups < 1 || groups > 2) {
    entry.reject("score",
                 R"('score' needs a group for the score, and may have one for the most there is, )"
                 R"(as in 'Total: (\d+)/(\d+)'; write any other as (?:...))");
  }
}

}  // namespace

ShellCommand CommandCheck::command() const {
  return {line,
          run.invocation.input,
          run.invocation.files,
          run.setup,
          results.file.empty() ? std::vector<std::string>() : std::vector{results.file},
          seconds,
          sanitizers,
          results.is_given()};
}

CommandCheck read_command_check(const Table& entry, const AssignmentFile& file) {
  constexpr double most_seconds = 1'000'000;
  CommandCheck check{entry.text("command")};
  if (trim(check.line).empty()) {
    entry.reject("command", "the command is empty");
  }
  read_scoring(entry, check);
  // A driver's exit code tells of all its tests together.
  if (!check.score.empty() || !check.tests.empty()) {
    check.run.exit_code = IoRun::any_code;
  }
  read_expectations(entry, file, check.run);
  check.sanitizers = read_sanitizers(entry);
  check.seconds = entry.number("seconds", 0);
  if (entry.has("seconds") && (check.seconds <= 0 || check.seconds > most_seconds)) {
    entry.reject("seconds", fmt::format("'seconds' must be above 0 and at most {}", most_seconds));
  }
  check.needs = entry.texts("needs");
  if (!std::ranges::all_of(check.needs, is_plain_name)) {
    entry.reject("needs", R"('needs' names programs, as in ["valgrind"])");
  }
  for (const std::string& tool : tools_named_in(check.line)) {
    if (std::ranges::count(check.needs, tool) == 0) {
      check.needs.push_back(tool);
    }
  }
  if (file.is_handout()) {
    const Table baseline = entry.table("baseline");
    check.baseline = {baseline.texts("tests"), baseline.texts("changed"),
                      baseline.flag("has_linked"), baseline.number("full_score", 0)};
  }
  return check;
}

void write_command_check(const CommandCheck& check, const TomlWriter& entry,
                         HandoutWriter& handout) {
  const IoRun& run = check.run;
  entry.set_text("command", check.line);
  write_fixtures(run, entry, handout);
  write_settings(run, entry);
  handout.set_bytes(entry, "input", run.invocation.input);
  for (const auto& [key, text] : {std::pair{"output", run.output}, {"errors", run.errors}}) {
    if (text) {
      handout.set_bytes(entry, key, *text);
    }
  }
  if (check.seconds > 0) {
    entry.set_number("seconds", check.seconds);
  }
  entry.set_texts("needs", check.needs);
  write_result_format(check.results, entry);
  entry.set_texts("tests", check.tests);
  entry.set_flag("partial", check.partial);
  if (!check.score.empty()) {
    entry.set_text("score", check.score);
  }
  const TomlWriter baseline = entry.table("baseline");
  baseline.set_texts("tests", check.baseline.tests);
  baseline.set_texts("changed", check.baseline.changed);
  baseline.set_flag("has_linked", check.baseline.has_linked);
  baseline.set_number("full_score", check.baseline.full_score);
}

}  // namespace gradekit
