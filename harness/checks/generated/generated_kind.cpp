#include "harness/checks/generated/generated_kind.hpp"

#include "harness/checks/generated/description_reader.hpp"
#include "harness/checks/io/fixtures.hpp"
#include "harness/checks/io/hidden_runs.hpp"
#include "harness/checks/io/run_settings.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

constexpr int usual_trials = 50;
constexpr int most_trials = 10'000;

IoRun read_common_run(const Table& entry, const AssignmentFile& file) {
  IoRun run;
  read_settings(entry, file, run);
  if (run.comparison.mode == Comparison::Mode::pattern) {
    entry.reject(
        "compare",
        "the reference's output is no pattern; where several outputs are right, use a 'checker'");
  }
  if (entry.flag("errors")) {
    run.errors = "";
    if (run.terminal.merges_errors) {
      entry.reject("errors", "with merge_errors, standard error is compared as part of the output");
    }
  }
  for (const std::string& name : paths_in_submission(entry, "writes")) {
    run.writes[name] = "";
  }
  return run;
}

// Those that mean the same wherever the assignment lies.
void copy_keys(const Table& entry, const TomlWriter& to) {
  for (const char* key :
       {"generate", "values", "trials", "args", "writes", "errors", "exit_code", "compare",
        "ignore_case", "tolerance", "relative_tolerance", "echo", "merge_errors"}) {
    if (const TomlNode* value = entry.node(key)) {
      to.copy(*value);
    }
  }
  const Table files = entry.table("files");
  for (const std::string& name : files.keys()) {
    if (files.is_text(name)) {
      to.table("files").set_text(name, files.text(name));
    }
  }
}

}  // namespace

bool GeneratedKind::claims(const Table& entry) const {
  return entry.has("generate") || entry.has("values");
}

void GeneratedKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& file) {
  for (const char* key : {"run", "runs", "tests"}) {
    if (entry.has(key)) {
      entry.reject(
          key, fmt::format("a check has either generated input or '{}'; make it two checks", key));
    }
  }
  GeneratedCheck check{.rules = IoRules(entry, file), .common = read_common_run(entry, file)};
  check.description = read_description(entry, std::exchange(check.common.invocation.args, {}));
  // What stays are the files that are the same on every run.
  std::erase_if(check.common.invocation.files,
                [&](const auto& one) { return check.description.files.contains(one.first); });
  for (const auto& [name, bytes] : check.common.invocation.files) {
    check.description.files[name] = {{bytes}};
  }
  check.has_exit_code = entry.has("exit_code");
  check.where = entry.where(entry.has("generate") ? "generate" : "values");
  const std::int64_t trials = entry.integer("trials", usual_trials);
  if (trials < 1 || trials > most_trials) {
    entry.reject("trials", fmt::format("'trials' must be from 1 to {}", most_trials));
  }
  check.trials = static_cast<int>(trials);
  const auto carried = [&](const char* key) {
    return file.is_handout() && entry.has(key) ? read_file(file.home.existing_file(entry, key))
                                               : "";
  };
  m_checks.emplace(item.id,
                   Entry{std::move(check), entry, carried("reference"), carried("answers")});
}

std::string GeneratedKind::digest() const {
  Digest digest;
  for (const auto& [id, check] : m_checks) {
    const TomlWriter keys;
    copy_keys(check.table, keys);
    digest.add_bytes(digest_of(id, keys.text(), check.rules.digest(), check.common,
                               check.machine_code, check.recorded));
  }
  return digest.hex();
}

void GeneratedKind::prepare(BuildEnvironment& environment, const Workbench* reference) {
  for (auto& [id, check] : m_checks) {
    check.rules.prepare(environment);
    if (reference != nullptr) {
      check.reference.emplace(*reference, check.rules.program);
    } else if (check.machine_code.empty()) {
      check.reference.emplace(environment, wire::decode<RecordedRuns>(check.recorded));
    } else {
      check.reference.emplace(environment, check.rules.program, check.machine_code);
    }
  }
}

std::vector<Build> GeneratedKind::builds(const Workbench& submission, RubricItems items) const {
  return programs_of(submission, items, m_checks);
}

std::vector<Outcome> GeneratedKind::run(const Workbench& submission, RubricItems items,
                                        RunContext& context) const {
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    const Entry& check = m_checks.at(item.id);
    outcomes.push_back(run_generated_check(check, item.id, *check.reference, submission, context));
  }
  return outcomes;
}

void GeneratedKind::note_data(HandoutWriter& handout) const {
  for (const auto& [id, check] : m_checks) {
    note_runs(id, {check.common}, handout);
  }
}

void GeneratedKind::write_handout(HandoutWriter& handout,
                                  const BuildEnvironment& environment) const {
  for (const auto& [id, check] : m_checks) {
    const auto entry = handout.entry(id);
    if (!entry) {
      continue;
    }
    copy_keys(check.table, *entry);
    check.rules.write(*entry, handout, environment);
    if (handout.carries_reference()) {
      entry->set_text("reference", carry_program(handout, check.reference->machine_code()));
      handout.note_disclosure("the reference as a program, which answers any input");
    } else {
      const RecordedRuns runs = record_generated_check(check, id, *check.reference, handout.seed());
      entry->set_text("answers", handout.add_recording("answers/" + id, wire::encode(runs)));
      handout.note_disclosure(
          "the reference's answers to the generated inputs of public checks, and to smaller ones");
    }
    write_fixtures(check.common, *entry, handout);
  }
}

}  // namespace gradekit
