#pragma once

#include <map>

#include "harness/checks/io/hidden_runs.hpp"
#include "harness/checks/io/io_runs.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Checks with `run` or `runs`: the student's program is run, and what comes out is compared.
class IoKind : public CheckKindBase<IoKind> {
public:
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  void require_complete(const AssignmentFile& file) const override;
  std::string digest() const override;
  void prepare(BuildEnvironment& environment, const Workbench* reference) override;
  std::vector<Build> builds(const Workbench& submission, RubricItems items) const override;
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  FileSet record(const Workbench& reference, const BaseFolder& home) const override;
  std::optional<RepeatedRun> repeat(const Workbench& submission, const std::string& request,
                                    std::uint64_t seed) const override;
  void note_data(HandoutWriter& handout) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

  const std::map<std::string, IoCheck>& checks() const { return m_checks; }

private:
  std::map<std::string, IoCheck> m_checks;
  RunOverlap m_overlap;
};

}  // namespace gradekit
