#include "harness/checks/cost/cost_kind.hpp"

#include <algorithm>

#include "harness/checks/generated/generated_kind.hpp"
#include "harness/installation/installation.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/workbench/check_runner.hpp"

namespace gradekit {
namespace {

constexpr int usual_cost_trials = 3;

void copy_cost_keys(const Table& entry, const TomlWriter& to) {
  for (const char* key : {"grows", "cost", "measure"}) {
    if (const TomlNode* value = entry.node(key)) {
      to.copy(*value);
    }
  }
}

bool needs_terminal(const IoRun& run) {
  return run.terminal.echoes || run.terminal.merges_errors;
}

}  // namespace

bool CostKind::claims(const Table& entry) const {
  return entry.has("grows") || entry.has("cost");
}

void CostKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& file) {
  const char* key = entry.has("grows") ? "grows" : "cost";
  Entry check{entry};
  if (GeneratedKind().claims(entry)) {
    check.generated = read_generated_check(entry, file);
    check.generated->trials = entry.has("trials") ? check.generated->trials : usual_cost_trials;
  } else if (m_written.claims(entry)) {
    m_written.load(entry, item, file);
  } else {
    entry.reject(key,
                 "work is counted in a whole program, so give the check 'generate', 'run' or "
                 "'runs'. For a function or a class, put a driver among the course's files");
  }
  if (check.generated ? needs_terminal(check.generated->common)
                      : std::ranges::any_of(m_written.checks().at(item.id).runs, needs_terminal)) {
    entry.reject(key,
                 "work is not counted at a terminal: leave out echo, merge_errors and dialogue");
  }
  check.rules = read_cost_rules(entry, check.generated ? &*check.generated : nullptr, file);
  if (file.is_handout()) {
    check.recorded = read_file(file.home.existing_file(entry, "baseline"));
    m_gives_grades = file.gives_grades();
  }
  m_checks.emplace(item.id, std::move(check));
}

void CostKind::require_complete(const AssignmentFile& file) const {
  m_written.require_complete(file);
}

const IoRules& CostKind::io_rules(const std::string& id) const {
  const Entry& check = m_checks.at(id);
  return check.generated ? check.generated->rules : m_written.checks().at(id).rules;
}

std::string CostKind::digest_of_check(const std::string& id) const {
  const Entry& check = m_checks.at(id);
  const TomlWriter keys;
  copy_cost_keys(check.table, keys);
  std::error_code error;
  return digest_of(
      id, keys.text(), check.recorded, m_valgrind.string(), fs::file_size(m_valgrind, error),
      check.generated ? generated_check_digest(*check.generated, check.table)
                      : digest_of(io_rules(id).digest(), m_written.checks().at(id).runs));
}

std::string CostKind::digest() const {
  Digest digest;
  for (const auto& [id, check] : m_checks) {
    digest.add_bytes(digest_of_check(id));
  }
  return digest.hex();
}

void CostKind::prepare(BuildEnvironment& environment, const Workbench* reference) {
  m_reference = reference;
  m_valgrind = Counter::find_valgrind();
  m_written.prepare(environment, reference);
  for (auto& [id, check] : m_checks) {
    if (m_valgrind.empty() && m_gives_grades) {
      throw Error("{}: the check '{}' {}", check.rules.where, id, Counter::why_no_valgrind());
    }
    if (check.generated) {
      check.generated->rules.prepare(environment);
    }
  }
}

std::vector<Build> CostKind::builds(const Workbench& submission, RubricItems items) const {
  // Whatever the variant, it is the optimised build that is run.
  const Variant& variant = submission.environment().compiler().variant();
  const bool is_usual = variant == Variant{.sanitizers = variant.sanitizers};
  std::vector<Build> builds;
  for (const RubricItem& item : items) {
    builds.push_back(
        (is_usual ? submission : optimised_bench(submission)).program(io_rules(item.id).program));
  }
  return builds;
}

CostExaminer CostKind::examiner(const std::string& id, std::uint64_t seed) const {
  const Entry& check = m_checks.at(id);
  return check.generated ? CostExaminer(id, check.rules, m_valgrind, *check.generated, seed)
                         : CostExaminer(id, check.rules, m_valgrind, m_written.checks().at(id));
}

Baseline CostKind::baseline(const CostExaminer& examiner, const std::string& id,
                            std::uint64_t seed) const {
  if (m_reference == nullptr) {
    return wire::decode<Baseline>(m_checks.at(id).recorded);
  }
  const BuildEnvironment& environment = m_reference->environment();
  const std::string key =
      "baseline-" + digest_of(digest_of_check(id), seed, io_rules(id).sanitizers,
                              m_reference->files(), environment.specification(),
                              environment.toolchain().identity, gradekit_build_id());
  auto baseline = wire::decode<Baseline>(read_file(Cache::get().find_or_make(
      key, [&] { return wire::encode(examiner.measure_reference(*m_reference)); })));
  if (!baseline.fault.empty()) {
    throw Error("{}: {}", m_checks.at(id).rules.where, baseline.fault);
  }
  baseline.seed = seed;
  return baseline;
}

Outcome CostKind::run_check(const std::string& id, const Workbench& submission,
                            RunContext& context) const {
  if (m_valgrind.empty()) {
    return {id,
            CheckStatus::not_checked,
            0,
            {fmt::format("This check {}.", Counter::why_no_valgrind())}};
  }
  const CostExaminer one = examiner(id, context.seed);
  const Baseline reference = baseline(one, id, context.seed);
  if (m_checks.at(id).generated && reference.seed != context.seed) {
    return unrecorded_outcome(id, true);
  }
  try {
    return one.examine(submission, reference, context);
  } catch (const CounterError& error) {
    if (m_gives_grades) {
      throw;
    }
    return {id, CheckStatus::not_checked, 0, {error.what()}};
  }
}

std::vector<Outcome> CostKind::run(const Workbench& submission, RubricItems items,
                                   RunContext& context) const {
  // No variant changes a count, so a check that is run again keeps its outcome. But where a
  // memory check pays for the sanitizers' findings, they do not cost this check as well.
  const bool goes_by_answers = submission.environment().compiler().variant().is_tolerant();
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    const Workbench& usual = context.others->submission().with_sanitizers(item.sanitizers);
    const std::string key = digest_of(item.id, context.seed, context.reproduce);
    Outcome outcome = usual.once<Outcome>(key, [&] { return run_check(item.id, usual, context); });
    if (outcome.status == CheckStatus::passed && !goes_by_answers) {
      const std::uint64_t amount = outcome.finding.measurement.amount;
      const auto& finding = usual.once<std::optional<Outcome>>(key, [&] {
        return examiner(item.id, context.seed).examine_sanitized(usual, amount, context);
      });
      outcome = finding.value_or(outcome);
    }
    outcomes.push_back(std::move(outcome));
  }
  return outcomes;
}

FileSet CostKind::record(const Workbench& reference, const BaseFolder& home) const {
  return m_written.record(reference, home);
}

void CostKind::note_data(HandoutWriter& handout) const {
  m_written.note_data(handout);
  for (const auto& [id, check] : m_checks) {
    if (check.generated) {
      note_runs(id, {check.generated->common}, handout);
    }
  }
}

void CostKind::write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const {
  m_written.write_handout(handout, environment);
  for (const auto& [id, check] : m_checks) {
    const auto entry = handout.entry(id);
    if (!entry) {
      continue;
    }
    copy_cost_keys(check.table, *entry);
    if (check.generated) {
      write_generated_check(*check.generated, check.table, *entry, handout, environment);
    }
    const Baseline reference = baseline(examiner(id, handout.seed()), id, handout.seed());
    entry->set_text("baseline", handout.add_recording("answers/" + id, wire::encode(reference)));
    // An autograder's set-up installs what this folder names.
    handout.add_file("packages/valgrind", "\n");
    handout.note_disclosure("the reference's answers and counts in public checks of cost");
  }
}

}  // namespace gradekit
