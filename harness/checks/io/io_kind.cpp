#include "harness/checks/io/io_kind.hpp"

#include <cmath>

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
  m_checks[item.id] = read_io_check(entry, file.home);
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
    digest.add_bytes(digest_of(id, check.partial, check.runs));
  }
  return digest.hex();
}

std::vector<Outcome> IoKind::run(const Workbench& submission, RubricItems items,
                                 RunContext& context) const {
  const Workshop& workshop = submission.workshop();
  const ProgramRunner runner = workshop.runner(submission.program(), context.timeouts);
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    const IoCheck& check = m_checks.at(item.id);
    Outcome& outcome = outcomes.emplace_back(run_io_check(item.id, check.runs, runner));
    outcome.share = check.partial ? outcome.share : std::floor(outcome.share);
  }
  workshop.locate_crashes(submission.program(), outcomes);
  return outcomes;
}

FileSet IoKind::record(const Workbench& reference, const BaseFolder& home) const {
  const Build& build = reference.program();
  if (!build.failure.empty()) {
    throw Error("the reference does not build. {}", failure_text(build));
  }
  TimeoutBudget timeouts;
  const ProgramRunner runner = reference.workshop().runner(build, timeouts);
  FileSet contents;
  for (const auto& [id, check] : m_checks) {
    contents.merge(record_expected_files(check, runner, home));
  }
  return contents;
}

void IoKind::write_handout(HandoutWriter& handout, const Workshop& /*workshop*/) const {
  for (const auto& [id, check] : m_checks) {
    if (const auto entry = handout.entry(id)) {
      write_io_check(check, *entry, handout);
    }
  }
}

}  // namespace gradekit
