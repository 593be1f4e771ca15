#pragma once

#include <vector>

#include "harness/checks/command/command_check.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Checks with `command`: the course's own line of shell is run in a copy of the submission.
class CommandKind : public CheckKindBase<CommandKind> {
public:
  void load_tables(const AssignmentFile& file) override;
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  void prepare(BuildEnvironment& environment, const Workbench* reference) override;
  std::vector<Build> builds(const Workbench& submission, RubricItems items) const override;
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  void note_data(HandoutWriter& handout) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

private:
  const CommandEntry& entry_of(const RubricItem& item) const;
  const CommandRun& run_of(const Workbench& submission, const CommandCheck& check) const;
  Outcome outcome_for(const Workbench& submission, const CommandEntry& entry) const;

  std::vector<CommandEntry> m_entries;
  const Workbench* m_reference = nullptr;
  bool m_gives_grades = true;
};

}  // namespace gradekit
