#pragma once

#include "harness/checks/unit/test_plan.hpp"
#include "harness/checks/unit/test_program.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Checks with `tests`: the instructor's test files are linked with the student's code, and each
/// test is run in a process of its own.
class UnitTestKind : public CheckKindBase<UnitTestKind> {
public:
  void load_tables(const AssignmentFile& file) override;
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  void prepare(BuildEnvironment& environment, const Workbench* reference) override;
  std::vector<Build> builds(const Workbench& submission, RubricItems items) const override;
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  std::optional<RepeatedRun> repeat(const Workbench& submission, const std::string& request,
                                    std::uint64_t seed) const override;
  void note_data(HandoutWriter& handout) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

  const std::vector<TestFile>& files() const { return m_files; }

private:
  const UnitCheck& check_of(const RubricItem& item) const;
  const TestProgram& program(const Workbench& solution, std::size_t file) const;
  /// Returns which of the files `items` need.
  std::vector<std::size_t> build_programs(const Workbench& submission, RubricItems items) const;
  Outcome run_check(const Workbench& submission, const UnitCheck& check, RunContext& context) const;

  std::vector<TestFile> m_files;
  std::vector<UnitCheck> m_checks;
};

}  // namespace gradekit
