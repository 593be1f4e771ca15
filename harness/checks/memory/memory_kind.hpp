#pragma once

#include <functional>
#include <optional>

#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Runs checks that run the submission: one outcome for each, in order, or none if it does not
/// build.
using RunChecks = std::function<std::vector<Outcome>(const Workbench&, RubricItems)>;

/// The one check that pays for what the sanitizers find in all the others. It runs nothing itself.
class MemoryKind : public CheckKind {
public:
  void load_tables(const AssignmentFile& file) override;
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  BuildRole build_role() const override { return BuildRole::follows; }
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  void write_handout(HandoutWriter& handout, const Workshop& workshop) const override;
  bool goes_by_other_outcomes() const override { return true; }

  /// Whether the other checks go by their answers. They do in a handout that withholds this one.
  bool takes_the_cost() const { return m_item || m_is_withheld; }
  const std::optional<RubricItem>& item() const { return m_item; }

  /// From the first run of the `others`. The failure of a hidden one is not described.
  Outcome verdict(RubricItems others, const std::vector<Outcome>& outcomes) const;

private:
  std::optional<RubricItem> m_item;
  bool m_is_withheld = false;
};

/// Runs each check that a sanitizer ended again, in a build that goes on, and takes that verdict.
void judge_by_answers(const Workbench& submission, RubricItems items,
                      std::vector<Outcome>& outcomes, const RunChecks& run);

}  // namespace gradekit
