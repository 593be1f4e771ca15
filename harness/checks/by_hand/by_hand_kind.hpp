#pragma once

#include "harness/checks/by_hand/hand_check.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// What a check says until it is marked.
inline constexpr const char* marked_later = "It is marked later, by hand.";

/// Checks with `by_hand = true`. Nothing is run: each is pending until a person marks it.
class ByHandKind : public CheckKindBase<ByHandKind> {
public:
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  void require_complete(const AssignmentFile& file) const override;
  std::string digest() const override;
  Aspect aspect() const override { return Aspect::other; }
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

  /// In the rubric's order.
  const std::vector<HandCheck>& checks() const { return m_checks; }

private:
  std::vector<HandCheck> m_checks;
};

}  // namespace gradekit
