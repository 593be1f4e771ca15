#include "harness/checks/calls/judge_client.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>

#include "gradekit/wire.hpp"
#include "harness/sandbox/process.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string explain_end(const Ending& ending, Stop stop, std::string_view last_words) {
  if (stop != Stop::ended) {
    return "it used too much memory, or printed too much";
  }
  if (ending.signal == SIGVTALRM) {
    return "it never finished";
  }
  const std::string cause = ending.signal != 0 ? strsignal(ending.signal) : "exit";
  return fmt::format("it ended the judge ({})\n{}", cause, abridge(trim(last_words), 1000));
}

}  // namespace

JudgeAnswer ask_judge(const fs::path& judge, const Job& job,
                      const std::vector<DefinedCheck>& defined, const fs::path& folder) {
  const Workspace workspace({});
  Launch launch;
  launch.role = Launch::Role::trusted;
  launch.executable = judge;
  launch.argv = {"gradekit-judge"};
  launch.environment = {"TMPDIR=" + workspace.path().parent_path().string()};
  launch.has_channel = true;
  Process process({}, workspace, launch, wire::encode(job));
  const Stop stop = process.wait({.memory_mb = 4096, .output_bytes = 256 << 20});

  std::string_view errors = process.errors();
  std::string running;
  if (const auto at = errors.rfind(running_marker); at != std::string_view::npos) {
    errors.remove_prefix(at + std::strlen(running_marker));
    running = errors.substr(0, errors.find('\n'));
    errors.remove_prefix(running.size());
  }
  JudgeAnswer answer;
  try {
    answer = wire::decode<JudgeAnswer>(process.received());
  } catch (const wire::Malformed&) {
    answer.error = explain_end(process.ending(), stop, errors);
    answer.error = running.empty() ? "the judge failed: " + answer.error : answer.error;
  }
  if (answer.error.empty()) {
    return answer;
  }
  const auto check = std::ranges::find(defined, running, &DefinedCheck::id);
  if (check == defined.end()) {
    throw Error(answer.error);
  }
  throw Error("{}:{}: the check {} could not be run: {}",
              (folder / check->location.file).lexically_normal().string(), check->location.line,
              running, trim(answer.error));
}

}  // namespace gradekit
