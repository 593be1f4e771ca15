#include "harness/checks/command/command_kind.hpp"

#include <algorithm>

#include "harness/checks/command/command_verdict.hpp"
#include "harness/checks/command/hidden_files.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/command_program.hpp"
#include "harness/workbench/command_tools.hpp"
#include "harness/workbench/programs.hpp"

namespace gradekit {
namespace {

// Checks that differ only in which tests they count share one run.
const CommandRun& run_once(const Workbench& submission, const CommandCheck& check) {
  const ShellCommand command = check.command();
  return submission.once<CommandRun>(digest_of(command), [&] {
    return run_command(submission.environment(), submission.files(), command);
  });
}

// It has a failure if no command can be run on this bench.
const Build& precondition_of(const Workbench& submission) {
  return submission.once<Build>("before commands", [&] {
    return inspect_before_command(submission.environment(), submission.files());
  });
}

void require_baseline(const RubricItem& item, const CommandCheck& check, const CommandRun& result) {
  const char* lacking = check.results.is_given() && check.baseline.tests.empty() ? "test"
                        : !check.score.empty() && check.baseline.full_score <= 0 ? "score above 0"
                                                                                 : nullptr;
  if (lacking != nullptr) {
    const auto& fault = result.limit ? result.limit : result.crash;
    throw Error("{}: with the reference, the command of '{}' reports no {}. {}\n{}", item.where,
                item.id, lacking,
                fault ? fault->finding.message
                      : fmt::format("It ends with exit code {}.", result.run.exit_code),
                // A student may be reading.
                item.hidden ? "Its output is shown if the check is not hidden."
                            : end_of_output(result.run));
  }
}

void require_tests_to_exist(const RubricItem& item, const CommandCheck& check) {
  const std::vector<std::string>& names = check.baseline.tests;
  for (const std::string& pattern : check.tests) {
    if (std::ranges::none_of(names,
                             [&](auto& one) { return selects_reported_test(pattern, one); })) {
      throw Error("{}: '{}' selects none of the command's tests{}", item.where, pattern,
                  item.hidden ? "" : ", which are " + short_list(names));
    }
  }
}

// A run that the reference failed may have been cut short, so it is not kept.
void learn_baseline(const Workbench& reference, const RubricItem& item, CommandCheck& check) {
  const BuildEnvironment& environment = reference.environment();
  const std::string key =
      "baseline-" + digest_of(check, reference.files(), environment.specification(),
                              environment.toolchain().identity, gradekit_build_id());
  if (const auto stored = Cache::get().read(key)) {
    check.baseline = wire::decode<CommandBaseline>(*stored);
    return;
  }
  const CommandRun& result = run_once(reference, check);
  check.baseline = baseline_of(check, result);
  require_baseline(item, check, result);
  require_tests_to_exist(item, check);
  if (judge_command(check, result).status == CheckStatus::passed) {
    Cache::get().store(key, wire::encode(check.baseline));
  }
}

}  // namespace

void CommandKind::load_tables(const AssignmentFile& file) {
  m_gives_grades = file.gives_grades();
}

bool CommandKind::claims(const Table& entry) const {
  return entry.has("command");
}

void CommandKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& file) {
  m_entries.push_back({item, read_command_check(entry, file)});
}

std::string CommandKind::digest() const {
  Digest digest;
  for (const CommandEntry& entry : m_entries) {
    digest.add_bytes(digest_of(entry.item.id, entry.check, entry.missing_tool));
  }
  return digest.hex();
}

void CommandKind::prepare(BuildEnvironment& environment, const Workbench* reference) {
  m_reference = reference;
  parallel_for(m_entries.size(), environment.jobs(), [&](std::size_t i) {
    auto& [item, check, missing_tool] = m_entries[i];
    missing_tool = first_missing_tool(environment, check.needs);
    if (!missing_tool.empty() && m_gives_grades) {
      throw Error("{}: the check '{}' needs {}, which is not in /usr/bin or /usr/local/bin",
                  item.where, item.id, missing_tool);
    }
    if (reference != nullptr) {
      learn_baseline(*reference, item, check);
    }
  });
}

const CommandEntry& CommandKind::entry_of(const RubricItem& item) const {
  return *std::ranges::find(m_entries, item.id,
                            [](const CommandEntry& one) { return one.item.id; });
}

// The reference's own files have run for the baseline, which may have taken minutes.
const CommandRun& CommandKind::run_of(const Workbench& submission,
                                      const CommandCheck& check) const {
  const bool is_reference = m_reference != nullptr &&
                            &m_reference->environment() == &submission.environment() &&
                            m_reference->files() == submission.files();
  return run_once(is_reference ? *m_reference : submission, check);
}

Outcome CommandKind::outcome_for(const Workbench& submission, const CommandEntry& entry) const {
  const std::string& id = entry.item.id;
  const Build& precondition = precondition_of(submission);
  if (!precondition.failure.empty()) {
    return unbuilt_outcome(id, precondition);
  }
  if (!entry.missing_tool.empty()) {
    return {id,
            CheckStatus::not_checked,
            0,
            {fmt::format("This check needs {}, which is not installed.", entry.missing_tool)}};
  }
  Outcome outcome = judge_command(entry.check, run_of(submission, entry.check));
  outcome.id = id;
  if (outcome.needs_person.empty()) {
    outcome.needs_person = precondition.needs_person;
  }
  return outcome;
}

// Only its run tells whether a command builds. If it does not, the checks of the code must not
// count, or a broken Makefile would hide every memory error.
std::vector<Build> CommandKind::builds(const Workbench& submission, RubricItems items) const {
  std::vector<Build> builds(items.size(), precondition_of(submission));
  parallel_for(items.size(), submission.environment().jobs(), [&](std::size_t i) {
    const CommandEntry& entry = entry_of(items[i]);
    const Outcome outcome = outcome_for(submission, entry);
    if (builds[i].failure.empty() && went_wrong(outcome.status) && outcome.share == 0) {
      const CommandRun& result = run_of(submission, entry.check);
      if (!result.errors.empty() || (entry.check.baseline.has_linked && !result.has_linked)) {
        builds[i].fault = entry.item.hidden ? BuildFault::checks : BuildFault::sources;
      }
    }
  });
  return builds;
}

std::vector<Outcome> CommandKind::run(const Workbench& submission, RubricItems items,
                                      RunContext& /*context*/) const {
  std::vector<Outcome> outcomes(items.size());
  parallel_for(items.size(), submission.environment().jobs(),
               [&](std::size_t i) { outcomes[i] = outcome_for(submission, entry_of(items[i])); });
  return outcomes;
}

void CommandKind::note_data(HandoutWriter& handout) const {
  note_commands(m_entries, handout);
}

void CommandKind::write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const {
  refuse_files_given_away(m_entries, handout);
  // A script may call make too.
  std::vector<std::string> tools;
  if (environment.specification().runs_commands) {
    tools.emplace_back("make");
  }
  for (const ProgramRules& program : environment.specification().build.programs) {
    tools = concatenate(tools, tools_named_in(program.command));
  }
  for (const auto& [item, check, missing_tool] : m_entries) {
    if (const auto entry = handout.entry(item.id)) {
      write_command_check(check, *entry, handout);
      tools = concatenate(tools, check.needs);
    }
  }
  if (handout.withholds(RubricItem{.hidden = true})) {
    return;
  }
  for (const std::string& tool : tools) {
    // An autograder's set-up installs what this folder names.
    handout.add_file("tools/" + tool, "\n");
  }
}

}  // namespace gradekit
