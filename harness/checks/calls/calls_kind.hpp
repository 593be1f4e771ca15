#pragma once

#include <optional>

#include "harness/checks/calls/judge.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Checks that are a TEST of the judge, which calls the student's code in another process.
class CallsKind : public CheckKindBase<CallsKind> {
public:
  void load_tables(const AssignmentFile& file) override;
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  void require_complete(const AssignmentFile& file) const override;
  std::string digest() const override;
  void prepare(BuildEnvironment& environment, const Workbench* reference) override;
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  std::optional<RepeatedRun> repeat(const Workbench& submission, const std::string& request,
                                    std::uint64_t seed) const override;
  void note_data(HandoutWriter& handout) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

  JudgeRules& rules() { return m_rules; }
  const JudgeRules& rules() const { return m_rules; }
  /// After `prepare`, unless the assignment has none.
  const Judge* judge() const { return m_judge.get(); }

private:
  bool has_judge() const { return !m_rules.sources.empty() || !m_rules.prebuilt_judge.empty(); }
  void match_rubric(const std::vector<DefinedCheck>& defined) const;
  void write_judge_table(HandoutWriter& handout, const BuildRules& build) const;

  JudgeRules m_rules;
  std::vector<RubricItem> m_items;
  std::optional<Table> m_first_entry;
  std::vector<std::string> m_all_ids;  ///< Of every kind
  std::string m_file_name;
  std::string m_judge_key;
  std::shared_ptr<const Judge> m_judge;
};

}  // namespace gradekit
