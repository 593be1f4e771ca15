#pragma once

#include <optional>

#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// The one check that pays for what the sanitizers find in all the others. With or without it, this
/// kind looks for unset values.
class MemoryKind : public CheckKindBase<MemoryKind> {
public:
  void load_tables(const AssignmentFile& file) override;
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  Aspect aspect() const override { return Aspect::code; }
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  void review(const CheckRunner& runner, RubricItems items,
              std::vector<Outcome>& outcomes) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;
  bool goes_by_other_outcomes() const override { return true; }

private:
  std::optional<RubricItem> m_item;
  std::optional<double> m_above_share;
  bool m_is_withheld = false;
};

}  // namespace gradekit
