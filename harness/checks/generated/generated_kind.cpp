#include "harness/checks/generated/generated_kind.hpp"

#include <algorithm>

#include "harness/checks/generated/description_reader.hpp"
#include "harness/checks/io/fixtures.hpp"
#include "harness/checks/io/hidden_runs.hpp"
#include "harness/checks/io/run_settings.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/toml_node.hpp"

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

bool has_values(const Template& text) {
  return std::ranges::any_of(text, [](const TextPart& part) { return !part.name.empty(); });
}

std::string plain_text(const Template& text) {
  std::string whole;
  for (const TextPart& part : text) {
    whole += part.text;
  }
  return whole;
}

// It has the check's arguments and files, where those are the same on every run.
Invocation read_example(const Table& table, const Description& description,
                        const AssignmentFile& file) {
  Invocation example{.input = read_input(table, "input", file)};
  if (table.has("args")) {
    example.args = read_arguments(table);
  } else if (std::ranges::any_of(description.args, has_values)) {
    table.reject("", "this example needs 'args', as the check's are generated");
  } else {
    std::ranges::transform(description.args, std::back_inserter(example.args), plain_text);
  }
  const Table files = table.table("files");
  for (const std::string& name : file_names(files)) {
    example.files[name] = read_input(files, name, file);
  }
  for (const auto& [name, text] : description.files) {
    if (example.files.emplace(name, plain_text(text)).second && has_values(text)) {
      table.reject(
          "", fmt::format("this example needs files.\"{}\", as the check's is generated", name));
    }
  }
  table.reject_unknown_keys();
  return example;
}

void write_example(const Invocation& example, const TomlWriter& table, HandoutWriter& handout) {
  handout.set_bytes(table, "input", example.input);
  // A string, as an empty list would not be written.
  table.set_text("args", "");
  table.set_texts("args", example.args);
  for (const auto& [name, bytes] : example.files) {
    handout.set_bytes(table.table("files"), name, bytes);
  }
}

Discard read_discard(const Table& entry, const AssignmentFile& file) {
  Discard discard;
  const TomlNode* value = entry.node("discard");
  if (value != nullptr && value->type == TomlNode::Type::integer) {
    discard.exit_code = parse_exit_code(std::to_string(value->integer));
    if (discard.exit_code.value_or(0) == 0) {
      entry.reject("discard", "'discard' must be true, or an exit code from 1 to 255");
    }
  } else {
    discard.failures = entry.flag("discard");
  }
  if (file.is_handout() && discard.is_wanted()) {
    discard.listed_seed = static_cast<std::uint64_t>(file.top.integer("seed"));
    for (const std::string& trial : entry.texts("discarded")) {
      discard.listed.insert(std::atoi(trial.c_str()));
    }
  }
  return discard;
}

// Those that mean the same wherever the assignment lies.
void copy_keys(const Table& entry, const TomlWriter& to) {
  for (const char* key :
       {"generate", "values", "trials", "args", "writes", "errors", "exit_code", "compare",
        "ignore_case", "tolerance", "relative_tolerance", "echo", "merge_errors", "discard"}) {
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

GeneratedCheck read_generated_check(const Table& entry, const AssignmentFile& file) {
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
  for (const Table& example : entry.tables("examples")) {
    check.examples.push_back(read_example(example, check.description, file));
  }
  check.discard = read_discard(entry, file);
  check.has_exit_code = entry.has("exit_code");
  check.where = entry.where(entry.has("generate") ? "generate" : "values");
  const std::int64_t trials = entry.integer("trials", usual_trials);
  if (trials < 1 || trials > most_trials) {
    entry.reject("trials", fmt::format("'trials' must be from 1 to {}", most_trials));
  }
  check.trials = static_cast<int>(trials);
  return check;
}

std::string generated_check_digest(const GeneratedCheck& check, const Table& table) {
  const TomlWriter keys;
  copy_keys(table, keys);
  return digest_of(keys.text(), check.rules.digest(), check.common);
}

void write_generated_check(const GeneratedCheck& check, const Table& table, const TomlWriter& entry,
                           HandoutWriter& handout, const BuildEnvironment& environment) {
  copy_keys(table, entry);
  check.rules.write(entry, handout, environment);
  write_fixtures(check.common, entry, handout);
}

bool GeneratedKind::claims(const Table& entry) const {
  return entry.has("generate") || entry.has("values");
}

void GeneratedKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& file) {
  GeneratedCheck check = read_generated_check(entry, file);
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
    digest.add_bytes(digest_of(id, generated_check_digest(check, check.table), check.machine_code,
                               check.recorded, check.examples, check.discard.listed));
  }
  return digest.hex();
}

void GeneratedKind::prepare(BuildEnvironment& environment, const Workbench* reference) {
  for (auto& [id, check] : m_checks) {
    check.rules.prepare(environment);
    if (reference != nullptr) {
      check.reference.emplace(reference->with_sanitizers(check.rules.sanitizers),
                              check.rules.program);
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

std::optional<RepeatedRun> GeneratedKind::repeat(const Workbench& submission,
                                                 const std::string& request,
                                                 std::uint64_t /*seed*/) const {
  return repeat_run(submission, request);
}

void GeneratedKind::note_data(HandoutWriter& handout) const {
  for (const auto& [id, check] : m_checks) {
    std::vector<IoRun> runs = {check.common};
    for (const Invocation& example : check.examples) {
      runs.push_back({.invocation = example});
    }
    note_runs(id, runs, handout);
  }
}

void GeneratedKind::write_handout(HandoutWriter& handout,
                                  const BuildEnvironment& environment) const {
  for (const auto& [id, check] : m_checks) {
    const auto entry = handout.entry(id);
    if (!entry) {
      continue;
    }
    write_generated_check(check, check.table, *entry, handout, environment);
    for (const Invocation& example : check.examples) {
      write_example(example, entry->append("examples"), handout);
    }
    if (check.discard.is_wanted()) {
      std::vector<std::string> trials;
      for (const int trial : discarded_trials(check, id, *check.reference, handout.seed())) {
        trials.push_back(std::to_string(trial));
      }
      entry->set_texts("discarded", trials);
    }
    if (handout.carries_reference()) {
      entry->set_text("reference", carry_program(handout, check.reference->machine_code()));
      handout.note_disclosure("the reference as a program, which answers any input");
    } else {
      const RecordedRuns runs = record_generated_check(check, id, *check.reference, handout.seed());
      entry->set_text("answers", handout.add_recording("answers/" + id, wire::encode(runs)));
      handout.note_disclosure(
          "the reference's answers to the generated inputs of public checks, and to smaller ones");
    }
  }
}

}  // namespace gradekit
