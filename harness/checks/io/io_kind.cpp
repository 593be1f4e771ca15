#include "harness/checks/io/io_kind.hpp"

#include "harness/checks/io/recording.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

bool IoKind::claims(const Table& entry) const {
  return entry.has("run") || entry.has("runs");
}

void IoKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& file) {
  if (entry.has("tests")) {
    entry.reject("tests", "a check has either tests or runs; make it two checks");
  }
  m_checks.emplace(item.id, read_io_check(entry, file));
  m_overlap.add(entry, item, m_checks.at(item.id));
}

void IoKind::require_complete(const AssignmentFile& file) const {
  for (const auto& [id, check] : m_checks) {
    for (const ExpectedFile& expected : check.expected_files) {
      if (!fs::exists(expected.path)) {
        throw Error("{}: there is no file {}; 'gradekit record {}' writes it from the reference",
                    expected.where, file.home.show(expected.path), file.argument);
      }
    }
  }
}

std::string IoKind::digest() const {
  Digest digest;
  for (const auto& [id, check] : m_checks) {
    digest.add_bytes(digest_of(id, check.rules.digest(), check.runs));
  }
  return digest.hex();
}

void IoKind::prepare(BuildEnvironment& environment, const Workbench* /*reference*/) {
  for (auto& [id, check] : m_checks) {
    check.rules.prepare(environment);
  }
}

std::vector<Build> IoKind::builds(const Workbench& submission, RubricItems items) const {
  return programs_of(submission, items, m_checks);
}

std::vector<Outcome> IoKind::run(const Workbench& submission, RubricItems items,
                                 RunContext& context) const {
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    const IoCheck& check = m_checks.at(item.id);
    outcomes.push_back(
        examine_program(submission, item.id, check.rules, context, [&](Scorecard& card) {
          card.add_runs(
              check.runs.size(), [&](std::size_t i) { return check.runs[i]; },
              [&](CheckStatus) { return !context.verdicts_only; });
          return card.outcome(check.runs.size());
        }));
  }
  return outcomes;
}

FileSet IoKind::record(const Workbench& reference, const BaseFolder& home) const {
  FileSet contents;
  for (const auto& [id, check] : m_checks) {
    const Build& build =
        reference.with_sanitizers(check.rules.sanitizers).program(check.rules.program);
    if (!build.failure.empty()) {
      throw Error("the reference does not build. {}", failure_text(build));
    }
    TimeoutBudget timeouts;
    contents.merge(
        record_expected_files(check, reference.environment().runner(build, timeouts), home));
  }
  return contents;
}

std::optional<RepeatedRun> IoKind::repeat(const Workbench& submission, const std::string& request,
                                          std::uint64_t /*seed*/) const {
  return repeat_run(submission, request);
}

void IoKind::note_data(HandoutWriter& handout) const {
  for (const auto& [id, check] : m_checks) {
    note_runs(id, check.runs, handout);
  }
}

void IoKind::write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const {
  for (const auto& [id, check] : m_checks) {
    if (const auto entry = handout.entry(id)) {
      write_io_check(check, *entry, handout, environment);
    }
  }
}

}  // namespace gradekit
