#pragma once

#include <map>

#include "harness/checks/cost/cost_check.hpp"
#include "harness/checks/cost/examiner.hpp"
#include "harness/checks/io/io_kind.hpp"

namespace gradekit {

/// Checks with `grows` or `cost`: the program must answer rightly, with little enough work or heap.
class CostKind : public CheckKindBase<CostKind> {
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
  void note_data(HandoutWriter& handout) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

private:
  struct Entry {
    Table table;
    CostRules rules;
    std::optional<GeneratedCheck> generated;  ///< Otherwise it is one of m_written
    std::string recorded;                     ///< A handout's Baseline
  };

  const IoRules& io_rules(const std::string& id) const;
  std::string digest_of_check(const std::string& id) const;
  CostExaminer examiner(const std::string& id, std::uint64_t seed) const;
  Baseline baseline(const CostExaminer& examiner, const std::string& id, std::uint64_t seed) const;
  Outcome run_check(const std::string& id, const Workbench& submission, RunContext& context) const;

  std::map<std::string, Entry> m_checks;
  IoKind m_written;  ///< Holds the runs that are written out
  bool m_gives_grades = true;
  fs::path m_valgrind;
  const Workbench* m_reference = nullptr;
};

}  // namespace gradekit
