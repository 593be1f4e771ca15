#pragma once

#include "harness/checks/student_tests/student_tests_check.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Checks with `student_tests`: the student's own tests earn a share for each buggy solution that
/// they tell from the correct ones.
class StudentTestsKind : public CheckKindBase<StudentTestsKind> {
public:
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  void prepare(BuildEnvironment& environment, const Workbench* reference) override;
  Aspect aspect() const override { return Aspect::other; }
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

private:
  std::vector<StudentTestsCheck> m_checks;
  std::uint64_t m_seed = 1;
  const Workbench* m_reference = nullptr;  ///< Only to know it again
};

}  // namespace gradekit
