#include "harness/checks/io/hidden_runs.hpp"

#include <fmt/core.h>

#include "harness/util/digest.hpp"

namespace gradekit {

void RunOverlap::add(const Table& entry, const RubricItem& item, const IoCheck& check) {
  for (std::size_t i = 0; i < check.runs.size(); ++i) {
    IoRun run = check.runs[i];
    // A run with no input has none to give away.
    if (const auto& [args, input, files] = run.invocation;
        args.empty() && input.empty() && files.empty()) {
      continue;
    }
    const std::string name = std::exchange(run.name, "");
    const std::string key = digest_of(
        check.rules.program, check.rules.checker ? check.rules.checker->digest() : "", run);
    m_checks.emplace(std::pair(key, item.hidden), item.id);
    if (const auto other = m_checks.find({key, !item.hidden}); other != m_checks.end()) {
      entry.reject(
          entry.has("runs") ? "runs" : "run",
          fmt::format(
              "the check '{}' is hidden, but would go into handouts with '{}': "
              "both have the run {}. Keep it in one of them",
              item.hidden ? item.id : other->second, item.hidden ? other->second : item.id,
              name.empty() ? fmt::format("that is number {} here", i + 1) : '\'' + name + '\''));
    }
  }
}

void note_runs(const std::string& id, const std::vector<IoRun>& runs, HandoutWriter& handout) {
  const RubricItem item{.hidden = !handout.entry(id)};
  const auto note = [&](const char* what, const std::string& text, const std::string& name = "") {
    handout.note_data(item, {fmt::format("{} of the hidden check '{}'", what, id), text, name});
  };
  for (const IoRun& run : runs) {
    note("an input", run.invocation.input);
    note("the set-up", run.setup.command);
    note("an expected output", run.output.value_or(""));
    note("an expected output", run.errors.value_or(""));
    for (const auto& [name, bytes] : run.invocation.files) {
      note("an input file", bytes, name);
    }
    for (const auto& [name, bytes] : run.writes) {
      note("an expected file", bytes);
    }
  }
}

}  // namespace gradekit
